# Arguments
"The arguments are not valid. {problems}.": "填写的内容有误。{problems!t}。"
"{path}: {problem!t}": "{path}：{problem!t}"
"They must be one JSON object of at most {size} KB": "参数必须是一个不超过 {size} KB 的 JSON 对象"
They are too large, or nested too deeply: 参数过大，或嵌套层级过深
"{path}: there is no such argument (the arguments are: {names})": "{path}：没有这个参数（可用的参数：{names}）"
"there is no such argument (the arguments are: {names})": "没有这个参数（可用的参数：{names}）"
"{path}: the choices are {choices}": "{path}：可选值为 {choices}"
"(did you mean {choice}?)": "（是否想填 {choice}？）"
"write it like {example}": "请按 {example} 的格式填写"
"{placeholder} stands for no value, so it cannot be written.": "{placeholder} 不对应任何值，因此无法写入。"
"Copy each placeholder exactly. A secret cannot be passed on: leave it out, and tell the employee.": 占位符必须原样复制。密码等机密信息不能传递，请将其去掉。
give the time of day too, as in 2030-01-31T14:00: 请同时填写具体时间，如 2030-01-31T14:00
"the clocks in {zone} change then, so give the time with its offset from UTC": "{zone} 在该时刻切换夏令时，请在时间后注明 UTC 时差"
this is not a date that exists; write it like 2030-01-31 or 2030-01-31T14:00: 该日期不存在，请按 2030-01-31 或 2030-01-31T14:00 的格式填写
give the full year, the month and the day, as in 2030-01-31: 请填写完整的年月日，如 2030-01-31
this could be day first or month first; write it like 2030-01-31: 无法区分日和月，请按 2030-01-31 的格式填写
midnight could belong to either day; write it like 2030-01-31T00:00: 无法确定午夜属于哪一天，请按 2030-01-31T00:00 的格式填写
"{path}: {name} can mean several zones; use an offset, or a name such as America/New_York": "{path}：{name} 可能指多个时区，请使用 UTC 时差或 America/New_York 这样的名称"
"{name} can mean several zones; use an offset, or a name such as America/New_York": "{name} 可能指多个时区，请使用 UTC 时差或 America/New_York 这样的名称"
use a time zone name such as Asia/Shanghai or America/New_York: 请使用时区名称，如 Asia/Shanghai 或 America/New_York
give one bare mail address, such as someone@example.com: 请只填写一个邮箱地址，如 someone@example.com

# Pydantic's words
Field required: 此项必填
Extra inputs are not permitted: 不允许多余的内容
Input should be a valid string: 请填写文本
Input should be a valid integer: 请填写整数
Input should be a valid integer, unable to parse string as an integer: 请填写整数
Input should be a valid integer, got a number with a fractional part: 请填写整数，不能带小数
Input should be a valid number: 请填写数字
Input should be a valid number, unable to parse string as a number: 请填写数字
Input should be a finite number: 请填写有限的数字
Input should be a valid boolean: 请填写“是”或“否”
Input should be a valid boolean, unable to interpret input: 请填写“是”或“否”
Input should be a valid list: 请填写列表
Input should be a valid date: 请填写有效的日期
Input should be a valid datetime: 请填写有效的日期和时间
Input should be a valid time: 请填写有效的时间
"Input should be in a valid time format, {detail}": "请填写有效的时间（{detail}）"
"Input should be greater than {limit}": "必须大于 {limit}"
"Input should be greater than or equal to {limit}": "不能小于 {limit}"
"Input should be less than {limit}": "必须小于 {limit}"
"Input should be less than or equal to {limit}": "不能大于 {limit}"
"Input should be a multiple of {step}": "必须是 {step} 的倍数"
String should have at least 1 character: 不能为空
"String should have at least {count} characters": "至少需要 {count} 个字符"
"String should have at most {count} characters": "最多 {count} 个字符"
"String should match pattern {pattern}": "必须符合格式 {pattern}"
"List should have at least {count} item after validation, not {given}": "至少需要 {count} 项，当前为 {given} 项"
"List should have at least {count} items after validation, not {given}": "至少需要 {count} 项，当前为 {given} 项"
"List should have at most {count} items after validation, not {given}": "最多 {count} 项，当前为 {given} 项"

# Ways forward
Correct the arguments and try again.: 请更正填写的内容后重试。
Ask an administrator for access.: 请向管理员申请权限。
Try again later, and tell an administrator if it goes on.: 请稍后再试；如果问题持续，请告知管理员。
Check the id, or search for it first.: 请核对编号，或先查询。
Tell an administrator that the system's format has changed.: 请告知管理员该系统的数据格式已改变。
Tell an administrator.: 请告知管理员。
Ask for less.: 请缩小请求范围。
Ask for it again.: 请重新提出。
Ask again if need be.: 如有需要，请重新提出。
Do not try it again.: 请勿重试。
If it is your own account, connect it again under Connected accounts. If not, tell an administrator.: 如果这是你自己的账户，请在“已连接账户”中重新连接；否则请告知管理员。
Connect it again under Connected accounts.: 请在“已连接账户”中重新连接。
Read the record again, and see whether this is still needed.: 请重新查看该记录，确认是否仍需此操作。
Ask an administrator to check the connection's address.: 请管理员检查该连接的地址。
An administrator can connect internal systems.: 管理员可以接入内部系统。
Check in the system itself before asking for it again.: 再次提出之前，请先到对应系统中核实。

# Systems
There is no such record.: 没有这条记录。
The system did not answer in time.: 系统响应超时。
The system answered in an unexpected format.: 系统返回的数据格式不符合预期。
The system cannot be reached.: 无法连接该系统。
This leads to a private or link-local address, and web tools reach only the public internet.: 该网址指向内网或链路本地地址，而网页工具只能访问公网。
This leads to a host other than the connection's.: 该地址指向的主机与连接的主机不同。
"The system's answer is larger than {size} MB.": "系统返回的内容超过 {size} MB。"
The tool failed unexpectedly.: 工具意外出错。
The system refused the credentials.: 系统拒绝了登录凭据。
The system does not let this account do that.: 系统不允许此账户执行该操作。
"The system answered {status}: it did not accept the arguments.": "系统返回 {status}：不接受所填的内容。"
"The system answered {status}: the record has changed, or does not allow this now.": "系统返回 {status}：记录已变更，或当前不允许此操作。"
"The system answered {status}: it has moved, and redirects are not followed.": "系统返回 {status}：地址已迁移，WorkMate 不会跟随重定向。"
"The system answered {status}: it is busy.": "系统返回 {status}：系统繁忙。"
"The system answered {status}: it has a fault.": "系统返回 {status}：系统故障。"
"The system answered {status}: it refused the request.": "系统返回 {status}：请求被拒绝。"
The answer was lost.: 没有收到系统的响应。
It is not known whether this was done.: 无法确定此操作是否已完成。
"The sign-in service of {connection} failed.": "{connection} 的登录服务出错。"
"{connection} did not accept the sign-in.": "{connection} 未接受此次登录。"

# Rules, cards and earlier results
It was rejected, and nothing was changed.: 已被拒绝，未做任何更改。
It was rejected by its second approver, and nothing was changed.: 已被第二审批人拒绝，未做任何更改。
"The reason given: {reason}": "给出的理由：{reason}"
The task ended first, and nothing was changed.: 任务已先行结束，未做任何更改。
"A company rule forbids this: {rule}.": "公司规则禁止此操作：{rule}。"
Do not split it up or work around the rule.: 请勿拆分操作或绕过该规则。
"The rule “{rule}” needs a second approver, and no other {role} may see this.": "规则“{rule}”要求第二审批人，但没有其他 {role} 有权查看此内容。"
"No tool named {name} is available to you.": "你没有名为 {name} 的可用工具。"
"The nearest that you have are: {names}.": "你可用的最相近的工具有：{names}。"
This exact call was already made in this task.: 此任务中已执行过完全相同的操作。
Use the earlier result, or do something else.: 请使用之前的结果，或改用其他操作。
The tool was changed while its card waited.: 确认卡片等待期间，该工具已被修改。
"There is no result {reference}.": "找不到结果 {reference}。"
Use the reference of an earlier result, or run that tool again.: 请使用之前某个结果的引用编号，或重新运行该工具。
"{reference} came from {tool}, not from {expected}.": "{reference} 来自 {tool}，而不是 {expected}。"
"There is no file {reference}.": "找不到文件 {reference}。"
Ask for it to be attached.: 请先上传该附件。
WorkMate is busy with other work of this kind.: WorkMate 正忙于处理其他同类工作。
Ask for a smaller file, or for this one in parts.: 请使用较小的文件，或将此文件拆分。
"The work was stopped after {seconds} seconds.": "处理超过 {seconds} 秒，已被停止。"
The work crashed, or needs more memory than is allowed.: 处理过程崩溃，或所需内存超出限制。
Some passages were cut. Ask for less.: 部分段落被截断，请缩小请求范围。
This is only a sample of a large result.: 结果较大，这里只是其中的一部分。
"{name}: {shown:d} of {total:d}.": "{name}：显示 {shown}，共 {total}。"
"Do not count or sum from it: page through {reference}, or compute on it.": "请勿据此计数或求和：可分页查看 {reference}，或对其进行计算。"

# Tools without code
"(Withheld: this text is not JSON, so its restricted fields cannot be taken out.)": （已隐藏：此文本不是 JSON，无法去除其中的受限字段。）
The system returned nothing that you may see. Try other arguments.: 系统没有返回你可查看的内容，请换个条件再试。
There are more. Ask for the next page.: 还有更多，请查看下一页。
The system did not accept the arguments.: 系统不接受所填的内容。
The system did not accept the call.: 系统不接受此次调用。
The system could not do this.: 系统无法执行此操作。
The system does not answer as an MCP server does.: 该系统的响应不符合 MCP 服务器的规范。
"Its reason, with values left out: “{reason}”.": "系统给出的原因（已略去具体值）：“{reason}”。"
"The system answered with a file of {size} bytes, which cannot be shown.": "系统返回了一个 {size} 字节的文件，无法显示。"
The system accepted this, but may not have finished it. Say so.: 系统已受理，但可能尚未处理完毕。
A part of the path cannot be just dots.: 路径中的某一段不能只由点号组成。
"The arguments make an address of more than {count} characters.": "所填内容生成的地址超过 {count} 个字符。"
"{name}: an item cannot hold “{separator}”, which separates them.": "{name}：各项中不能包含分隔符“{separator}”。"
"{name} goes into the path, so it cannot be empty or hold a slash or line break.": "{name} 会用于路径，不能为空，也不能包含斜杠或换行。"
"{name} cannot be given, since the connection signs in with it.": "{name} 用于连接的登录，不能填写。"
"{name} goes into a header, so it must be one line of ASCII text.": "{name} 会用于请求头，必须是一行 ASCII 文本。"
An argument cannot set a credential.: 不能通过参数设置登录凭据。
"The server lists more than {count} tools, or its list never ends.": "服务器列出的工具超过 {count} 个，或列表没有尽头。"
Check the arguments. If they are right, tell an administrator.: 请检查填写的内容；如果无误，请告知管理员。
Correct the arguments. If they are right, an administrator should test the connection.: 请更正填写的内容；如果无误，需要管理员测试该连接。
Pictures, sounds, files and links in the answer were left out.: 已略去返回内容中的图片、音频、文件和链接。
This would change nothing, so it was not sent.: 此操作不会更改任何内容，因此未发送。
Give a field to change. Null clears only a field that takes it, and an empty text clears a text.: 请提供要更改的字段。null 只能清空允许为空的字段，空文本可清空文本字段。
This draft may already have been sent.: 这份草稿可能已发送过。
Its answer could not be kept.: 未能保存系统的答复。
The files in its answer could not be kept.: 未能保存答复中的文件。
The system took the request, but its answer says that it failed.: 系统接收了请求，但答复称操作失败。
The system's answer does not report success for all of it.: 系统的答复未表明全部成功。
Check in the system itself what is missing.: 请到对应系统中核实哪些部分未完成。
The system answered for each part on its own.: 系统对各部分分别作了答复。
Its words are withheld, because they could quote records that you may not see.: 原文可能引用你无权查看的记录，因此不予显示。
An administrator can help.: 可向管理员求助。
The call broke off.: 调用中途中断。
The system reported an error.: 系统报告了错误。
WorkMate cannot check that this record is one of yours.: WorkMate 无法确认这条记录是否在你的权限范围内。
Ask an administrator to import the operation that reads one such record, and to declare it as a read.: 请管理员导入读取单条此类记录的操作，并将其声明为读操作。
