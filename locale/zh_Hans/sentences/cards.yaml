# Any tool
Send this outside the company: 将此内容发送到公司外部
The model wrote it after reading company data. Check that it gives nothing away.: 这是模型读取公司数据后写下的，请确认其中没有泄露信息。
It has changed again since. Undoing overwrites what is shown as before.: 此后它又被修改过。撤销会覆盖“变更前”所示的内容。
"Outside {domain}: {addresses}.": "以下地址不属于 {domain}：{addresses}。"
"These values are sent to {where}.": "这些内容将发送到 {where}。"
"These values are sent to the tool {tool} of the MCP server at {host}.": "这些内容将发送给工具 {tool}（位于 MCP 服务器 {host}）。"
WorkMate cannot see beforehand what that changes.: WorkMate 无法预知这会带来哪些更改。
"Any correction must be made in {system}.": "如需更正，只能在 {system} 中操作。"
The model is told it in each of your conversations.: 模型在你的每次对话中都会得知这条偏好。
Delete it under Preferences.: 可在“偏好”中删除。
"Fetch a page from {host}": "获取网页：{host}"
That site sees the whole address. The model wrote it, so check that it gives nothing away.: 该网站会看到完整的网址。网址由模型生成，请确认其中没有泄露信息。

# Approvals
"Request annual leave (working days: {days})": "申请年假（{days} 个工作日）"
"Claim expenses of CNY {amount}": "申请报销，金额（元）：{amount}"
"Request a purchase of CNY {amount}": "申请采购，金额（元）：{amount}"
"It goes in your name to {first}, as “{summary}”.": "将以你的名义提交给 {first}，内容为“{summary}”。"
"It goes in your name to {first}, then {second}, as “{summary}”.": "将以你的名义依次提交给 {first}、{second}，内容为“{summary}”。"
"It goes in your name to {first}, then {second}, then {third}, as “{summary}”.": "将以你的名义依次提交给 {first}、{second}、{third}，内容为“{summary}”。"
An approver can reject it.: 审批人可以驳回。
"Approve the {kind} request {id} from {requester}": "批准{kind!t}申请 {id}，申请人：{requester}"
"Reject the {kind} request {id} from {requester}": "驳回{kind!t}申请 {id}，申请人：{requester}"
leave: 请假
expense: 报销
purchase: 采购
refund: 退款
The request goes to its next approver, or is granted if you are the last.: 申请将转给下一位审批人；如果你是最后一位，则审批通过。
The request ends.: 申请就此结束。
"Its requester ({requester}) can see the outcome and your comment.": "申请人（{requester}）可以看到审批结果和你的留言。"
"Request a refund of CNY {amount} on the order {order}": "申请退款 {amount} 元，订单：{order}"
"It goes to {approver} for approval.": "将提交给 {approver} 审批。"
"Finance then pays {customer}.": "随后由财务付款给 {customer}。"
The approver can reject it.: 审批人可以驳回。

# Customers, projects and tickets
"Add a note to the customer {customer}": "添加客户备注：{customer}"
Everyone who can open this customer's file sees it, under your name.: 所有能查看该客户档案的人都会看到这条备注和你的署名。
A later note can correct it.: 可以再添加备注来更正。
"Update the opportunity “{name}” with {customer}": "更新商机“{name}”，客户：{customer}"
"Its owner ({owner}) and everyone who can open the customer's file see the change.": "商机负责人（{owner}）和所有能查看该客户档案的人都会看到此更改。"
"Report this week's progress on “{project}”": "汇报“{project}”的本周进度"
Everyone who can see the project gets this as its latest report.: 所有能查看该项目的人都会看到这份最新周报。
Another report in the same week takes its place.: 同一周内再次汇报会覆盖这一份。
"Open a service desk ticket titled “{title}”": "新建服务台工单“{title}”"
The service desk gets one new ticket.: 服务台将收到一张新工单。
"You ({username}) are named as its requester.": "你（{username}）将被记为申请人。"
The service desk can close it.: 服务台可以关闭该工单。
"Update the ticket {id}, “{title}”": "更新工单 {id}“{title}”"
"Its requester ({requester}) and the service desk see the change.": "申请人（{requester}）和服务台都会看到此更改。"
The status can be set back, but the comment stays.: 状态可以改回，但留言会保留。

# Mail and messages
"Send the mail “{subject}”": "发送邮件“{subject}”"
"It goes to {recipients}.": "将发送给 {recipients}。"
A mail cannot be called back.: 邮件发出后无法撤回。
"Notify {name} ({department})": "通知 {name} ({department})"
They see this, with your name, in their WorkMate inbox.: 对方会在 WorkMate 收件箱中看到这条通知和你的姓名。
"Post to “{group}” on {service}": "发送消息到群“{group}”，平台：{service}"
Everyone in the group can read it.: 群内所有人都能看到。
It is signed with your name.: 消息会署上你的姓名。

# Calendar
"Add “{title}” to your calendar": "在你的日历中添加“{title}”"
"Change “{title}”": "修改日程“{title}”"
"Change “{title}” (this occurrence only)": "修改日程“{title}”（仅本次）"
"Change “{title}” (every occurrence, past ones too)": "修改日程“{title}”（整个系列，含已过去的）"
"Cancel “{title}”": "取消日程“{title}”"
"Cancel “{title}” (this occurrence only)": "取消日程“{title}”（仅本次）"
"Cancel “{title}” (every occurrence, past ones too)": "取消日程“{title}”（整个系列，含已过去的）"
"Withdraw from “{title}”": "退出日程“{title}”"
"Withdraw from “{title}” (this occurrence only)": "退出日程“{title}”（仅本次）"
"Withdraw from “{title}” (every occurrence, past ones too)": "退出日程“{title}”（整个系列，含已过去的）"
You are not its organizer, so it still takes place for the others.: 你不是组织者，其他人的日程照常进行。
It would have to be set up again.: 如需恢复，只能重新创建。
Some occurrences were changed singly, so this can only be taken back in your calendar program.: 该系列中有单独修改过的日程，因此只能在你的日历应用中改回。
Other occurrences that were moved singly keep their times.: 已单独改期的其他各次保持原有时间。
Only your own calendar changes.: 只会更改你自己的日历。
"The calendar server sends {message} to {people}.": "日历服务器会把{message!t}发送给 {people}。"
"This calendar server does not offer to send {message}, so tell {people} yourself.": "此日历服务器不支持发送{message!t}，请自行告知 {people}。"
invitations: 邀请
your refusal: 你的谢绝回复
the cancellation: 取消通知
the change: 变更通知

# When an event is, and how it repeats
"{day!t}, all day": "{day!t}，全天"
"{first!t} to {last!t}, all day": "{first!t}至 {last!t}，全天"
"{day!t}, {start:d} to {end:d} {zone}": "{day!t}{start} 至 {end} {zone}"
"{day!t}, {start:d} to {last!t}, {end:d} {zone}": "{day!t}{start} 至 {last!t}{end} {zone}"
"{day!t}, {start:d} to {end:d} {zone} = {other!t}": "{day!t}{start} 至 {end} {zone} = {other!t}"
"{day!t}, {start:d} to {last!t}, {end:d} {zone} = {other!t}": "{day!t}{start} 至 {last!t}{end} {zone} = {other!t}"
"{day!t}, {start:d} to {end:d} local time, in any zone": "{day!t}{start} 至 {end}（以所在地时间为准）"
"{weekday!t} {day:d} Jan {year:d}": "{year}年1月{day}日（{weekday!t}）"
"{weekday!t} {day:d} Feb {year:d}": "{year}年2月{day}日（{weekday!t}）"
"{weekday!t} {day:d} Mar {year:d}": "{year}年3月{day}日（{weekday!t}）"
"{weekday!t} {day:d} Apr {year:d}": "{year}年4月{day}日（{weekday!t}）"
"{weekday!t} {day:d} May {year:d}": "{year}年5月{day}日（{weekday!t}）"
"{weekday!t} {day:d} Jun {year:d}": "{year}年6月{day}日（{weekday!t}）"
"{weekday!t} {day:d} Jul {year:d}": "{year}年7月{day}日（{weekday!t}）"
"{weekday!t} {day:d} Aug {year:d}": "{year}年8月{day}日（{weekday!t}）"
"{weekday!t} {day:d} Sep {year:d}": "{year}年9月{day}日（{weekday!t}）"
"{weekday!t} {day:d} Oct {year:d}": "{year}年10月{day}日（{weekday!t}）"
"{weekday!t} {day:d} Nov {year:d}": "{year}年11月{day}日（{weekday!t}）"
"{weekday!t} {day:d} Dec {year:d}": "{year}年12月{day}日（{weekday!t}）"
Mon: 周一
Tue: 周二
Wed: 周三
Thu: 周四
Fri: 周五
Sat: 周六
Sun: 周日
on set dates: 在指定日期
"every {unit!t}": "每{unit!t}"
"every {count:d} {unit!t}s": "每 {count} {unit!t}"
"every {unit!t} on {days!t}": "每{unit!t}的{days!t}"
"every {count:d} {unit!t}s on {days!t}": "每 {count} {unit!t}的{days!t}"
hour: 小时
day: 天
week: 周
month: 个月
year: 年
"{some!t}, {last!t}": "{some!t}、{last!t}"
"{weekday!t} no. {number:d}": "第 {number} 个{weekday!t}"
"{rule!t} that has a day {day:d}": "{rule!t}（仅限有 {day} 日的月份）"
"{rule!t}, {count:d} times": "{rule!t}，共 {count} 次"
"{rule!t}, until {day!t}": "{rule!t}，直到 {day!t}"
"{rule!t}, with no end": "{rule!t}，无结束日期"
"{rule!t}, by the clock in {zone}": "{rule!t}，以 {zone} 时间为准"
'These fields are sent empty, which clears any value that they have: {fields}.': 以下字段将以空值发送，其现有的值会被清空：{fields}。
Change “{title}” (coming occurrences only): 修改日程“{title}”（仅今后各次）
Cancel “{title}” (coming occurrences only): 取消日程“{title}”（仅今后各次）
This was already done on {when}.: 此操作已于 {when} 完成过。
Part of this was already done on {when}.: 此操作已于 {when} 部分完成过。
This may already have been done on {when}.: 此操作可能已于 {when} 完成过。
You edited this, and it was done on {when}.: 你修改过此操作，修改后的操作已于 {when} 完成。
The turn that this one replaces already did something like this on {when}.: 被本轮替换的那一轮已于 {when} 完成过同类操作。
The turn that this one replaces may already have done something like this on {when}.: 被本轮替换的那一轮可能已于 {when} 完成过同类操作。
Check in the system itself first.: 请先到对应系统中核实。
WorkMate was restored from a backup, and this may have been done since.: WorkMate 已从备份恢复，此操作可能已在备份之后完成过。
The approval was not used, because the tool was changed while the card waited.: 此前的批准未被使用，因为卡片等待期间工具已被更改。
The approval was not used, because this changed after the card was shown.: 此前的批准未被使用，因为卡片显示之后内容发生了变化。
Check it again.: 请重新核对。
This card asks again, because the same action was approved while it waited.: 等待期间相同的操作已获批准，因此需要再次确认。
The approval was not used, because it no longer holds.: 此前的批准已失效，因此未执行。
A new order would have to be placed.: 如需恢复，只能重新下单。
Cancel the purchase order {id}: 取消采购单 {id}
