# Cards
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
A new order would have to be placed.: 如需恢复，只能重新下单。
Cancel the purchase order {id}: 取消采购单 {id}

# Purchase orders
"Order from {supplier}": "下采购单，供应商：{supplier}"
The supplier gets the order.: 供应商将收到订单。
"Change the purchase order {id}": "修改采购单 {id}"
Purchasing, finance and the warehouse see the change.: 采购、财务和仓库都会看到此更改。
This purchase order is cancelled.: 该采购单已取消。
Ask purchasing to place a new one.: 请联系采购重新下单。
The warehouse takes no deliveries on Sundays.: 仓库周日不收货。
Another day is needed.: 请另选一天。
That day has passed.: 这一天已经过去。

# Results and errors
Nobody may decide their own request.: 不能审批自己的申请。
Wait for its approver.: 请等待审批人处理。
This request is decided, or waits for someone else.: 该申请已有结果，或正等待其他人审批。
List those that wait for you.: 请查看待你审批的申请。
a rejection needs its reason as the comment: 驳回时须在留言中写明理由
give at most two decimals: 最多保留两位小数
to_date is before from_date: 截止日期早于起始日期
Check the dates.: 请核对日期。
There is no working day from first_day to last_day.: 开始日期到结束日期之间没有工作日。
Leave is counted by calendar year.: 年假按自然年计算。
Make one request for each year.: 请按年份分别申请。
Leave of up to 5 working days needs 3 working days' notice, and longer leave needs 15.: 5 个工作日以内的休假须提前 3 个工作日申请，更长的须提前 15 个工作日。
Later dates are needed.: 请选择更晚的日期。
See what remains with get_leave_balance.: 可在“年假余额”中查看剩余天数。
That is more leave than remains.: 申请的天数超过了剩余年假。
Leave is already requested for one of these days.: 其中有日期已申请过休假。
See it with search_approvals.: 可在“查询审批”中查看。
Check the count, or claim no more than the limit.: 请核对数量，或在限额内报销。
A claim is made after the trip ends, and within 30 days.: 报销须在出差结束后 30 天内提出。
Check the date, or ask finance.: 请核对日期，或咨询财务。
The daily meal allowance is CNY 150 in the four major cities, 100 in other cities and 350 abroad.: 每日餐费标准：四个一线城市 150 元，其他城市 100 元，境外 350 元。
Customer meals are limited to CNY 300 a person.: 招待客户用餐每人不超过 300 元。
A purchase is requested 10 working days before it is needed.: 采购须提前 10 个工作日申请。
Ask for a later day. An emergency goes to the department head directly.: 请选择更晚的日期。紧急采购请直接联系部门负责人。
Above CNY 5,000, counting the department's like purchases from this supplier in 30 days, three written quotes are needed.: 连同本部门 30 天内向该供应商的同类采购，金额超过 5,000 元时须有三份书面报价。
The quotes must come first.: 请先取得报价。
"a claim for {category} needs a count": "报销{category!t}须填写数量"
"a claim for {category} needs a destination": "报销{category!t}须填写目的地"
hotel: 住宿费
meals: 餐费
entertainment: 招待费
not shipped yet: 尚未发货
picked up by the carrier: 承运商已揽收
in transit: 运输中
out for delivery: 派送中
delivered and signed for: 已签收
delayed by the carrier: 承运商延误
cancelled, and will not be shipped: 已取消，不再发货
"unknown (the carrier's code is {code})": "未知（承运商代码为 {code}）"
The order has not been signed for, so it cannot be returned.: 订单尚未签收，无法退货。
See where it is with get_shipment.: 可在“查询物流”中查看进度。
No refund is due.: 此订单不能退款。
"The time limit from delivery has passed: 30 days if unopened or defective, 14 if opened, and 7 for transport damage or a wrong item.": 已超过签收后的退款期限：未拆封或有质量问题为 30 天，已拆封为 14 天，运输损坏或发错货为 7 天。
A defect found after 30 days is repaired or replaced free under the 24-month warranty, not refunded.: 30 天后发现的质量问题，按 24 个月保修免费维修或更换，不予退款。
Open a ticket for the repair.: 请新建维修工单。
Ask finance for a credit note.: 请联系财务开具贷项通知单。
The invoice is unpaid, so finance issues a credit note instead.: 发票尚未付款，因此改由财务开具贷项通知单。
All that can be refunded on this order already has been, or awaits it.: 此订单的可退金额已全部退还，或正在等待退款。
See search_refunds.: 可在“查询退款”中查看。
Ask check_refund_policy for the most.: 可在“核对退款政策”中查看最高可退金额。
The amount is above what is left to refund on this order.: 金额超过了此订单剩余的可退金额。
Find its refund with search_refunds.: 可在“查询退款”中找到对应的退款。
This draft has already been submitted.: 这份草稿已提交过。
The price is refunded, up to what was paid and is not yet refunded.: 退还货款，以已付且尚未退还的金额为限。
The price is refunded, less a 10% restocking fee, up to what was paid and is not yet refunded.: 扣除 10% 的重新入库费后退还货款，以已付且尚未退还的金额为限。
The support manager approves up to CNY 5,000, the finance manager up to 50,000 and the general manager above, but nobody their own request.: 5,000 元以内由客服经理审批，50,000 元以内由财务经理审批，更高金额由总经理审批；任何人不得审批自己的申请。
date_of must be requested or paid, which give different refunds; ask which is meant: 请选择日期类型：按申请日期和按付款日期查到的退款不同
To request it, give this result's reference to submit_refund.: 如需申请，请用“提交退款申请”提交这份草稿。
Promise the customer nothing until it is approved.: 审批通过前，请勿向客户作出承诺。
give a stage, an amount or an expected_close: 请填写阶段、金额或预计成交日期
a finished project is at 100 percent: 已完成项目的完成度应为 100%
give the percent of a project that is not finished: 未完成的项目须填写完成度
to_time is before from_time: 截止时间早于起始时间
give a status, a comment or both: 请至少填写状态或留言
(undone): （已撤销）
