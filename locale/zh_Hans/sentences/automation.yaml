# Groups, and each tool's title, what it does, and what it says when it finds nothing
Sends a request along its approval chain.: 提交申请，按审批链逐级处理。

# An argument's choices
"choice: text": 文本
"choice: number": 数字
"choice: date": 日期
"choice: boolean": 是或否
"choice: choice": 单选

# Descriptions of arguments
"For an edit: your earlier request. The chain then starts again.": 修改申请时，填写原申请的编号。审批链将从头开始。

# The playbook editor
What is asked for at each run.: 每次运行时要填写的内容。
They run in this order.: 按此顺序执行。
What it says at the end. It may hold placeholders.: 结束时显示的内容，可以包含占位符。
As a placeholder spells it.: 在占位符中使用的名称。
What it holds.: 填写哪类内容。
Shown beside its field.: 显示在输入框旁边。
For a choice.: 类型为单选时填写。
With none, it is required. A date can be a day's name, such as yesterday.: 没有默认值则为必填。日期可以用名称表示，如 yesterday。
Later steps use its result by this name.: 后面的步骤用这个名称引用它的结果。
Left empty for a step that the model does.: 由模型完成的步骤请留空。
The tool's. A value may hold placeholders.: 工具的参数，值可以包含占位符。
Or what the model is to write.: 或说明要模型写什么。
Lets a specialist do that, with its tools.: 改由专员用其工具来完成。
A list, such as sales.rows. Each entry is then item.: 填写一个列表，如 sales.rows。其中的每一项用 item 表示。
Conditions that must all hold, such as item.amount > 1000.: 须同时满足的条件，如 item.amount > 1000。

# Saving and starting a playbook
only a choice has choices, and it needs some: 单选必须填写选项，其他类型不能填写
give either a tool and its arguments, or a text for the model: 请填写工具及其参数，或给模型的要求，二者选一
"The name {name} is already taken.": "名称 {name} 已被占用。"
"{path} is not an input, a day or an earlier step.": "{path} 不是输入项、日期或之前的步骤。"
"No tool named {name} is available for this.": "没有名为 {name} 的工具可用于此处。"
"{tool} has no argument {name}. It has: {names}.": "{tool} 没有参数 {name}。可用的参数：{names}。"
"{tool} needs the argument {name}.": "{tool} 缺少参数 {name}。"
Only a finished task of your own, which used tools, can become a playbook.: 只有你自己的、已完成且用过工具的任务才能存为工作流。
An administrator can let you use playbooks.: 管理员可以授权你使用工作流。
You already have a playbook of this name.: 你已有同名的工作流。
"The limit is {count:d} playbooks, of {versions:d} versions each.": "最多只能有 {count} 个工作流，每个最多 {versions} 个版本。"
Choose your own department, or one above it.: 请选择你所在的部门或其上级部门。
There is no such playbook.: 没有这个工作流。
list_playbooks names them.: 可用“查看工作流”查找名称。
Several playbooks have this name.: 有多个同名的工作流。
Use the id that list_playbooks gives.: 请使用“查看工作流”给出的编号。
The inputs must be one small JSON object.: 输入项必须是一个 JSON 对象，且不能过大。
"The YAML is larger than {size} KB.": "YAML 大小超过 {size} KB。"
"The YAML may have no aliases or tags, and at most {count} levels.": "YAML 不能包含别名或标签，且最多嵌套 {count} 层。"
"Line {line:d}: put quotes around a value that starts with a placeholder.": "第 {line} 行：以占位符开头的值需要加引号。"
"Line {line:d} is not valid YAML ({problem}).": "第 {line} 行不是有效的 YAML（{problem!t}）。"
a name is given twice: 名称重复
an odd character: 含有异常字符

# Why a run stopped
The playbook was deleted, or is no longer shared with you.: 该工作流已被删除，或已不再与你共享。
An earlier result was undone, or your rights have changed since it was read.: 之前的某个结果已被撤销，或你的权限在读取后有了变化。
"The step {step} would run more than {count:d} times. Add a condition.": "步骤 {step} 的执行次数将超过 {count} 次，请添加条件。"
"Nothing is called {name}.": "找不到名为 {name} 的内容。"
"{path} has no value. The fields there are: {names}.": "{path} 没有值。可用的字段：{names}。"
"{path} is only one page of a longer list. Narrow the search.": "{path} 只是列表的一页，请缩小查询范围。"
"{path} is not a list.": "{path} 不是列表。"
"{path} goes into code, so it must be a number, or one line with no quote or backslash.": "{path} 会用于代码，必须是数字，或不含引号和反斜杠的一行文本。"
"“{text}” is not a condition. Write it like: amount > 1000": "“{text}”不是有效的条件。请参照这样的写法：amount > 1000"
"“{text}” needs two numbers or two dates.": "“{text}”的两边必须都是数字或都是日期。"
This is a dry run, so nothing was changed.: 这是试运行，未做任何更改。
This needs a chat model, and none is set up.: 这需要对话模型，但目前尚未配置。
This specialist has been switched off.: 该专员已被停用。
"The specialists are: {names}.": "可选的专员有：{names}。"
The watcher was deleted.: 该监控提醒已被删除。

# Schedules, watchers and webhooks
"Schedule “{name}”": "设置定时任务“{name}”"
It runs with the rights that you have at the time.: 以你在运行时拥有的权限执行。
A write waits for a card or a standing approval.: 涉及更改的操作须经你确认或预先批准。
"It keeps to version {version:d} of your colleague's playbook.": "固定使用同事工作流的第 {version} 版。"
"Watch “{name}”": "设置监控提醒“{name}”"
It checks now, and then at these times.: 立即检查一次，之后按这些时间检查。
Each match gives one reminder, until it has cleared.: 每条符合条件的记录只提醒一次，恢复正常前不再重复。
Whoever is responsible gets your message, and only the evidence that they may see.: 负责人会收到你的消息，相关数据只显示其有权查看的部分。
Pause or delete it on the Automation page.: 可在“自动化”页面暂停或删除。
on_days goes with weekly, which needs it: 每周重复时必须填写“星期几”，其他情况请留空
day_of_month goes with monthly or quarterly, which need it: 每月或每季度重复时必须填写“每月几号”，其他情况请留空
give either a playbook and its inputs, or a request: 请填写工作流及其输入项，或要办理的事项，二者选一
"{count:d} schedules are the limit.": "最多只能有 {count} 个定时任务。"
Delete one on the Automation page.: 请在“自动化”页面删除一个。
Only a read can be watched.: 只能监控查询类的工具。
You may not notify colleagues.: 你无权通知同事。
Leave out who is responsible.: 请将负责人留空。
"“{name}” has run late, once. Earlier runs that were missed: {count:d}.": "“{name}”已补运行一次。此前错过了 {count} 次。"
"The schedule “{name}” is paused. {reason}": "定时任务“{name}”已暂停。{reason!t}"
An administrator paused it.: 管理员暂停了它。
"It failed {count:d} times in a row.": "已连续失败 {count} 次。"
You may no longer use schedules.: 你已无权使用定时任务。
"Webhooks may start {count} runs a minute for one person.": "每人每分钟最多可通过 Webhook 启动 {count} 次运行。"

# The next runs, one on each line. A pattern with no words matches only inside another, so the first line has seven.
"Mon {day:d} {time:d}\n{later}": "周一 {day} {time}\n{later!t}"
"Tue {day:d} {time:d}\n{later}": "周二 {day} {time}\n{later!t}"
"Wed {day:d} {time:d}\n{later}": "周三 {day} {time}\n{later!t}"
"Thu {day:d} {time:d}\n{later}": "周四 {day} {time}\n{later!t}"
"Fri {day:d} {time:d}\n{later}": "周五 {day} {time}\n{later!t}"
"Sat {day:d} {time:d}\n{later}": "周六 {day} {time}\n{later!t}"
"Sun {day:d} {time:d}\n{later}": "周日 {day} {time}\n{later!t}"
"{weekday!t} {day:d} {time:d}\n{later}": "{weekday!t} {day} {time}\n{later!t}"
"{weekday!t} {day:d} {time:d}": "{weekday!t} {day} {time}"

# Standing approvals
Your standing approval does not cover a run that has read outside content.: 本次运行读取了外部内容，不适用你的预先批准。
Company rules no longer allow a standing approval for this.: 公司规则已不允许预先批准此操作。
Your standing approval is for another target.: 本次操作的对象与你预先批准的不同。
The amount is above the limit of your standing approval.: 金额超过了你预先批准的上限。
Your standing approval has been used up for today.: 你预先批准的次数今天已用完。
This card cannot be approved in advance.: 这张确认卡片不能预先批准。
"Choose a last day within the next {count} days.": "请选择未来 {count} 天内的截止日期。"
Give the largest amount that you approve.: 请填写你批准的金额上限。

# Approval chains
"Send the request “{title}”": "提交申请“{title!t}”"
"“{step}” goes to {approver}.": "“{step!t}”环节由 {approver} 处理。"
"It replaces {request:d}, whose approvals no longer count.": "它将替换 {request}，原有的审批随之作废。"
Withdraw it on the Automation page.: 可在“自动化”页面撤回。
The amount cannot be negative.: 金额不能为负数。
"Nobody else can take the step “{step}”.": "没有其他人可以处理“{step!t}”环节。"
No step of this chain applies to it.: 审批链中没有适用于此申请的环节。
"{request:d} is done, was replaced, or is no such request of yours.": "{request} 已办结、已被替换，或不是你提交的此类申请。"
This step is decided, or waits for someone else.: 该环节已处理，或正在等待他人处理。
This step runs a tool that you do not have. You can only reject it.: 你没有该环节要用的工具，只能拒绝。
This request has already ended.: 该申请已结束。
Give a colleague's exact name, username or mail address.: 请准确填写同事的姓名、用户名或邮箱。
"“{step}” of {request:d} still waits for a decision.": "{request} 的“{step!t}”环节仍在等待审批。"
You can decide it too.: 你也可以审批。
"Every step of {request:d} is done.": "{request} 的所有环节均已完成。"
"{request:d} was rejected.": "{request} 已被拒绝。"
"A step of {request:d} failed.": "{request} 有一个环节执行失败。"
"{request:d} expired, because nobody decided in time.": "{request} 因无人及时审批，已过期。"
The request ended before this step was done.: 该环节尚未完成，申请就已结束。
"{request:d} ended after you had done “{step}”.": "{request} 在你完成“{step!t}”环节后终止了。"
You can undo it.: 你可以撤销该操作。
Take it back in the system itself.: 请到对应系统中撤销。

# Purchase orders
"Order from {supplier}": "下采购单，供应商：{supplier}"
The supplier gets the order.: 供应商将收到订单。
"Change the purchase order {id}": "修改采购单 {id}"
Purchasing, finance and the warehouse see the change.: 采购、财务和仓库都会看到此更改。
This purchase order is cancelled.: 该采购单已取消。
Ask purchasing to place a new one.: 请联系采购重新下单。
The warehouse takes no deliveries on Sundays.: 仓库周日不收货。
Another day is needed.: 请另选一天。

# Tokens for MCP
A token for MCP can have no other scope.: 用于 MCP 的令牌不能同时具有其他权限范围。
Its question was not answered.: 它提出的问题没有得到回答。
This is your step of a request that is still open, and you may have to undo it.: 这是你在一项未结束的申请中执行的环节，之后可能需要撤销。
This task used an attachment or result that a playbook cannot make again.: 此任务用到了工作流无法重新生成的附件或结果。
The proposed action must be a draft or a write.: 建议的操作必须是起草或写入类操作。
You already have exactly this schedule.: 你已有完全相同的定时任务。
It is on the Automation page.: 可在“自动化”页面查看。
"In code, a placeholder must be a whole value, and there can be no comment or stray quote.": 代码中的占位符必须单独作为一个值，且代码不能含注释或多余的引号。
"Write “{text}” as separate conditions, which must all hold, or put its text in quotes.": "请把“{text}”拆成多个须同时满足的条件，或给其中的文字加上引号。"
That day has passed.: 这一天已经过去。
"The watcher “{name}” failed. {cause}": "监控提醒“{name}”运行失败。{cause!t}"
"{name} is neither a field nor one colleague whom you may notify.": "{name} 既不是字段，也不是你可以通知的某一位同事。"
This playbook was changed after you opened it, so nothing was saved.: 你打开后，此工作流已被更改，因此未保存。
