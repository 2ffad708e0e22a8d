# Notices
The task was stopped.: 任务已停止。
An administrator stopped this.: 管理员已停止此任务。
You stopped this.: 你已停止此任务。
Something went wrong in WorkMate. The log has the details.: WorkMate 出错了，详情见日志。
It is not known whether an action was done. Check in the system itself, then go on or stop.: 无法确定某项操作是否已完成。请先到对应系统中核实，再选择继续或停止。
The account was disabled.: 该账户已被停用。
You went on in a new message.: 你已在新消息中继续。
Nobody decided in time. Ask again if you still need it.: 无人及时处理。如仍有需要，请重新提出。
Workers kept stopping on this task.: 后台进程在处理此任务时反复中断。
A citation that matched no source was removed.: 已删除一处找不到来源的引用。
A record number that no result contains was removed.: 已删除一个未在任何结果中出现的记录编号。
The answer speaks of a change that is not on record.: 回答中提到的更改并无记录。
"Undo: {title} {object}": "撤销：{title!t} {object}"

# The model
The model provider is limiting requests. Try again later.: 模型服务商正在限流，请稍后再试。
This is more than the model can read. An administrator can lower its prompt budget.: 内容超出了模型的读取上限。管理员可以调低其提示词预算。
The model's call came as text. An administrator must turn on tool calling in its server.: 模型以文本形式返回了工具调用。需要管理员在模型服务器上开启工具调用。
"The server has {count} models. An administrator must name one.": "服务器上有 {count} 个模型，需要管理员指定一个。"
The model is busy with other people's requests. Try again later.: 模型正忙于处理其他人的请求，请稍后再试。
The model's answer broke off before it was finished.: 模型的回答未完成就中断了。
The model provider rejected the API key. An administrator must check it.: 模型服务商拒绝了 API 密钥，需要管理员检查。
The model was not found. An administrator must check its name and address.: 找不到该模型，需要管理员检查其名称和地址。
The quota at the model provider is used up. Tell an administrator.: 模型服务商的额度已用完，请告知管理员。
"The model provider answered with error {status}. The log has the details.": "模型服务商返回了错误 {status}，详情见日志。"
The model did not answer in time. Try again later.: 模型响应超时，请稍后再试。
The model cannot be reached. Try again later.: 无法连接模型，请稍后再试。
The model went on for too long and was stopped.: 模型输出时间过长，已被停止。
The model's answer was empty.: 模型的回答为空。
"The model asked for more than {count} actions at once. Ask for less.": "模型一次请求了超过 {count} 项操作，请缩小请求范围。"
"*(The model's answer was cut short.)*": "*（模型的回答被截断。）*"

# The report at a limit, and receipts
"This has taken {count} steps.": "此任务已执行 {count} 步。"
"{title} failed {count:d} times in a row.": "“{title!t}”已连续失败 {count} 次。"
"This has used {count} tokens.": "此任务已使用 {count} 个词元。"
"This has taken {count} minutes of work.": "此任务已运行 {count} 分钟。"
"Done: {items}.": "已完成：{items!t}。"
"Changed: {items}.": "已更改：{items!t}。"
"Not done: {items}.": "未完成：{items!t}。"
Go on, or stop here?: 要继续，还是到此为止？
nothing: 无
the final answer: 最终回答
"{action!t} {object:d}": "{action!t} {object}"
"{title!t} ({message})": "{title!t}（{message!t}）"
(rejected): （已拒绝）
(not approved): （未获批准）
(failed): （失败）
(undone): （已撤销）
not approved: 未获批准
undone: 已撤销

# States of tasks and cards
queued: 排队中
running: 运行中
awaiting-confirmation: 等待确认
done: 完成
failed: 失败
approved: 已批准
rejected: 已拒绝
expired: 已过期
replaced: 已被替换

# Direct mode, and the agent's own tools
WorkMate is in direct mode, with no chat model to write an answer.: WorkMate 正处于直连模式，没有可撰写回答的对话模型。
These passages match best.: 以下是最匹配的段落。
These passages match best, and actions follow them.: 以下是最匹配的段落，其后是可用的操作。
Nothing relevant is in the documents that are shared with you.: 与你共享的文档中没有相关内容。
"If no action below fits: {advice}": "如果下面的操作都不合适：{advice!t}"
Ask a WorkMate administrator.: 请联系 WorkMate 管理员。
drafted, and not yet sent or submitted.: 已生成草稿，尚未发送或提交。
done.: 已完成。
The plan is shown.: 计划已显示。
Only one question is put at a time, and this one was not.: 一次只能提一个问题，这个问题没有提出。
Remembered.: 已记住。
"The plan needs tools that this employee does not have: {tools}.": "该计划需要你没有的工具：{tools}。"
Plan without them, and say what cannot be done.: 请在不使用这些工具的前提下重新计划。
"{count:d} preferences are the limit.": "最多只能保存 {count} 条偏好。"
Delete one under Preferences.: 请在“偏好”中删除一条。
No answer is on record. The request is still open, or its worker stopped.: 没有回答记录。请求仍在进行，或其后台进程已中断。
The model is given that part of this conversation.: 已将本对话的相应部分提供给模型。
You sent the form again.: 你重新提交了表单。
A step was only partly done.: 某个步骤仅部分完成。
