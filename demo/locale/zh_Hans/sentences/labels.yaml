# The titles, descriptions, labels and choices of the demo's tools.
OA approvals: OA 审批
Orders: 订单
Receivables: 应收账款
CRM: 客户管理（CRM）
Projects: 项目
Refunds: 退款
Service logs: 服务日志
Service desk: 服务台
Search approvals: 查询审批
Lists leave, expense, purchase and refund requests, newest first. Amounts are in CNY.: 列出请假、报销、采购和退款申请，最新的在前。金额单位为人民币元。
No request matches. Try the other view, or fewer filters.: 没有匹配的申请。请切换查看范围，或减少筛选条件。
Decide a request: 审批申请
Approves or rejects a leave, expense, purchase or refund request.: 批准或驳回请假、报销、采购或退款申请。
Sales: 销售
Sales report: 销售报表
Counts orders and totals their amounts in CNY, by the day placed. Cancelled orders are left out.: 按下单日期统计订单数量和金额（人民币），不含已取消的订单。
No order that you may see matches. The region or period may have none, or be closed to you.: 在你可查看的订单中没有匹配项。该区域或时段可能没有订单，或未对你开放。
Finance: 财务
Collection report: 回款报表
Gives each region's collection rate, target and manager. The rate is what is collected over the amount, in CNY, of the invoices that fall due in the quarter.: 给出各区域的回款率、目标和负责人。回款率为该季度到期发票的已回款金额除以应收金额（人民币）。
No invoice that you may see falls due in that quarter.: 在你可查看的发票中，没有在该季度到期的。
Customers: 客户
Search customers: 查询客户
Lists customer companies in the CRM.: 列出 CRM 中的客户公司。
No customer that you may see matches. Try a shorter part of the name.: 在你可查看的客户中没有匹配项。请试试名称中更短的一部分。
Open a customer's file: 查看客户档案
Gives a customer's contacts, ten latest notes and opportunities.: 给出客户的联系人、最近十条备注和商机。
No customer that you may see has this id. Search for it first.: 在你可查看的客户中没有这个编号。请先查询客户。
Add a customer note: 添加客户备注
Adds a dated note to a customer's file.: 在客户档案中添加一条带日期的备注。
Leave balance: 年假余额
"Gives the person's annual leave in working days: entitled, approved, pending and remaining.": 按工作日给出你的年假：应享、已批准、待审批和剩余天数。
No leave balance is open to you. Ask an administrator.: 没有你可查看的年假余额，请联系管理员。
Request leave: 申请年假
Sends a request for annual leave to the person's approvers.: 向你的审批人提交年假申请。
Update an opportunity: 更新商机
Changes a sales opportunity's stage, amount or expected closing day.: 修改商机的阶段、金额或预计成交日期。
Search orders: 查询订单
Lists sales orders, newest first. Dates apply to the day an order was placed.: 列出销售订单，最新的在前。日期指下单日期。
No order that you may see matches. Try fewer filters.: 在你可查看的订单中没有匹配项。请减少筛选条件。
Track a shipment: 查询物流
Gives an order's carrier, tracking number and tracking events.: 给出订单的承运商、运单号和物流动态。
No order that you may see has this id. Search for it first.: 在你可查看的订单中没有这个编号。请先查询订单。
Project progress: 项目进度
Gives each project's latest weekly report. `week` is the Monday of its week.: 给出各项目最新的周报。“周”以该周的周一表示。
No project that you may see matches. Try fewer filters.: 在你可查看的项目中没有匹配项。请减少筛选条件。
Report project progress: 汇报项目进度
Files this week's report on a project.: 提交项目的本周周报。
Search receivables: 查询应收账款
Lists invoices with their amounts and what is collected, in CNY. Dates apply to the due date.: 列出发票及其金额和已回款金额（人民币）。日期指到期日。
No invoice that you may see matches. Try fewer filters.: 在你可查看的发票中没有匹配项。请减少筛选条件。
Collection targets: 回款目标
Gives each region's target for the quarterly collection rate, and its manager's name and mail address.: 给出各区域的季度回款率目标，以及负责人的姓名和邮箱。
You may see no region's target.: 你无权查看任何区域的目标。
Check the refund policy: 核对退款政策
Says whether an order is eligible for a refund, the most in CNY, and the username of its approver.: 判断订单能否退款，并给出最高可退金额（人民币）和审批人的用户名。
Search refunds: 查询退款
Lists refunds in CNY, newest first, with the days they were requested and paid.: 列出退款（人民币）及其申请日期和付款日期，最新的在前。
No refund that you may see matches. Try the other date, or fewer filters.: 在你可查看的退款中没有匹配项。请换一种日期类型，或减少筛选条件。
Draft a refund: 起草退款申请
Prepares a refund request that fits the policy. Nothing is sent.: 起草符合政策的退款申请，不会提交。
Submit a refund: 提交退款申请
Sends a draft from draft_refund to its approver.: 把退款申请草稿提交给审批人。
Search service logs: 查询服务日志
Lists log lines, newest first. Over all matches, it counts each level and names the hour with most errors.: 列出日志，最新的在前；并对全部匹配项按级别计数，指出错误最多的那个小时。
No log line that you may see matches. Try a longer period or fewer filters.: 在你可查看的日志中没有匹配项。请扩大时间范围，或减少筛选条件。
Claim expenses: 申请报销
Sends an expense claim to the person's approvers.: 向你的审批人提交报销申请。
Request a purchase: 申请采购
Sends a purchase request to the approvers that its amount calls for.: 按金额向相应的审批人提交采购申请。
Search tickets: 查询工单
Lists service desk tickets, newest first. Dates apply to the day a ticket was opened.: 列出服务台工单，最新的在前。日期指工单的创建日期。
No ticket that you may see matches. Try fewer words or filters.: 在你可查看的工单中没有匹配项。请减少关键词或筛选条件。
Create a ticket: 新建工单
Opens a service desk ticket in the person's name, once they have approved it.: 经你确认后，以你的名义创建服务台工单。
Update a ticket: 更新工单
Changes a ticket's status, adds a comment to it, or both.: 修改工单状态、添加留言，或两者同时进行。
"Which requests are waiting for my approval?": "有哪些申请在等我审批？"
"How much leave do I have left?": "我还剩多少假？"
"List the customers that I can see": "列出我能查看的客户"
"Show this quarter's collection rate by region": "看看本季度各区域的回款率"
"Which invoices are overdue?": "哪些发票已经逾期？"
"Which projects are at risk?": "哪些项目有风险？"
"Which refunds are still pending?": "还有哪些退款待处理？"
"Chart last quarter's sales by month": "把上季度的销售额按月画成图表"
"Show the latest orders": "看看最新的订单"
"Which tickets are still open?": "还有哪些工单没有关闭？"
"Help me report a problem to the service desk": "帮我向服务台报修"
"I want to request leave": "我想请假"
"I want to claim expenses": "我想报销费用"
After: 变更后
Already refunded: 已退款金额
Amount: 金额
Approval ID: 审批编号
Approved: 已批准
Approver: 审批人
Approvers: 审批人
As of: 截至日期
Author: 作者
Below target: 低于目标
Carrier: 承运商
Category: 类别
Collected: 已回款
Comment: 留言
Contact: 联系人
Contacts: 联系人
Cost: 成本
Count: 数量
Counts by level: 各级别数量
Cover: 工作交接人
Currency: 币种
Customer: 客户
Customer ID: 客户编号
Date of: 日期类型
Decision: 审批决定
Delivered on: 签收日期
Destination: 目的地
Due from: 到期日起
Due on: 到期日
Due to: 到期日止
Eligible: 符合条件
Employee: 员工
Ended on: 结束日期
Entitled: 应享天数
Errors: 错误数
Expected close: 预计成交日期
Explanation: 情况说明
From date: 起始日期
From time: 起始时间
Half day: 半天
Invoices: 发票
Issued on: 开票日期
Item: 物品
Last comment: 最新留言
Level: 级别
Manager: 负责人
Manager email: 负责人邮箱
Margin: 毛利
Needed by: 需求日期
Notes: 备注
Opened on: 创建日期
Opportunities: 商机
Opportunity ID: 商机编号
Order ID: 订单编号
Order amount: 订单金额
Outstanding: 未回款
Owner: 负责人
Paid: 已付款
Paid on: 付款日期
Pending: 待审批
Percent: 完成度（%）
Phone: 电话
Placed on: 下单日期
Product: 产品
Project ID: 项目编号
Purpose: 用途
Quarter of: 所在季度
Quotes: 报价份数
Rate percent: 回款率（%）
Reason: 原因
Refundable: 可退金额
Region: 区域
Regions: 区域
Remaining: 剩余
Request ID: 申请编号
Role: 角色
Rule: 规则
Shipped on: 发货日期
Stage: 阶段
Summary: 概要
Supplier: 供应商
Target percent: 目标（%）
Targets: 目标
Ticket ID: 工单编号
Tickets: 工单
To date: 截止日期
To time: 截止时间
Total amount: 总金额
Totals: 合计
Tracking number: 运单号
View: 查看范围
Week: 周
Worst hour: 错误最多的小时
Written on: 记录日期
Year: 年份
"choice: approve": 批准
"choice: approved": 已批准
"choice: at_risk": 有风险
"choice: cancelled": 已取消
"choice: closed": 已关闭
"choice: customer": 客户
"choice: damaged_or_wrong": 运输损坏或发错货
"choice: defective": 有质量问题
"choice: delayed": 已延期
"choice: delivered": 已签收
"choice: east": 华东
"choice: entertainment": 招待费
"choice: equipment": 设备
"choice: error": 错误
"choice: expense": 报销
"choice: finished": 已完成
"choice: hotel": 住宿费
"choice: in_progress": 处理中
"choice: info": 信息
"choice: international": 境外
"choice: lead": 线索
"choice: leave": 请假
"choice: lost": 输单
"choice: major_city": 一线城市
"choice: materials": 物料
"choice: meals": 餐费
"choice: mine": 我提交的
"choice: negotiation": 谈判
"choice: north": 华北
"choice: not_yet_due": 未到期
"choice: office_supplies": 办公用品
"choice: on_track": 正常
"choice: opened": 已拆封
"choice: orders": 订单
"choice: other": 其他
"choice: other_domestic": 国内其他城市
"choice: overdue": 已逾期
"choice: paid": 已付款
"choice: payments": 支付
"choice: pending": 待处理
"choice: product": 产品
"choice: proposal": 方案报价
"choice: purchase": 采购
"choice: refund": 退款
"choice: region": 区域
"choice: reject": 驳回
"choice: rejected": 已驳回
"choice: requested": 已申请
"choice: services": 服务
"choice: shipped": 已发货
"choice: south": 华南
"choice: transport": 交通费
"choice: unopened": 未拆封
"choice: waiting_for_me": 待我审批
"choice: warehouse": 仓库
"choice: warning": 警告
"choice: web": 网站
"choice: west": 华西
"choice: won": 赢单
Each page holds 25.: 每页 25 条。
The person's own requests, or those that they must decide now.: 你提交的申请，或正等你审批的申请。
The kind of request.: 申请的类型。
From search_approvals.: 可在“查询审批”中找到。
What the person decided.: 你的审批决定。
For the requester. A rejection needs one.: 申请人可见。驳回时必填。
The first day to include.: 起始日期（含当天）。
The last day to include.: 截止日期（含当天）。
What each row stands for.: 按什么汇总。
Only this sales region.: 只看这个销售区域。
Any day in the quarter. Leave it out for this quarter.: 该季度中的任意一天。留空为本季度。
A customer id, or part of the company's name.: 客户编号，或公司名称的一部分。
The sales region.: 销售区域。
From search_customers.: 可在“查询客户”中找到。
The note.: 备注内容。
Leave it out for this year.: 留空为今年。
The first day off.: 休假的第一天。
The last day off.: 休假的最后一天。
Whether only half of the last day is taken.: 最后一天是否只休半天。
The colleague who covers open orders and tickets.: 代为处理未完成订单和工单的同事。
From get_customer.: 可在“查看客户档案”中找到。
The new stage.: 新的阶段。
The new expected value in CNY.: 新的预计金额（人民币）。
The new expected closing day.: 新的预计成交日期。
The order's stage.: 订单所处的阶段。
An order id, or part of a customer's name.: 订单编号，或客户名称的一部分。
The order.: 订单的编号。
A project id, or part of its name.: 项目编号，或项目名称的一部分。
The reported status.: 周报中的状态。
A day in an earlier week, to see how things stood then.: 填写以往某周的任意一天，可查看当时的进度。
From get_project_progress.: 可在“项目进度”中找到。
How the project stands.: 项目当前的状况。
How much is complete. Needed unless it is finished.: 完成的百分比。项目未完成时必填。
What was done this week, and what is next.: 本周完成的工作和下一步计划。
Each page holds 200.: 每页 200 条。
Only an invoice that is collected in full is paid.: 全额回款的发票才算已付款。
An invoice or order id, or part of a customer's name.: 发票编号、订单编号，或客户名称的一部分。
The state of the goods. Ask if it is not known.: 货物的状况。
In CNY. Leave it out for the most that is allowed.: 单位为人民币元。留空为最高可退金额。
Which date the range applies to. Ask if it is not clear.: 日期范围指申请日期还是付款日期。
Approved ones are not yet paid.: “已批准”表示尚未付款。
A refund or order id, or part of a customer's name.: 退款编号、订单编号，或客户名称的一部分。
What the approver should know.: 审批人需要了解的情况。
The reference of a result of draft_refund.: 退款申请草稿的引用编号。
The service that wrote the lines.: 产生日志的服务。
Only lines of exactly this level.: 只看这一级别的日志。
The earliest time.: 最早的时间。
The latest time.: 最晚的时间。
Words that a line must hold.: 日志中必须包含的关键词。
Make one claim for each.: 每个类别单独报销。
The total in CNY.: 总金额（人民币）。
The day of the expense, or the trip's last day.: 费用发生的日期，或出差的最后一天。
The business purpose and, for entertainment, the guests.: 业务事由；招待费请写明招待对象。
Hotel nights, days of meals, or people entertained.: 住宿晚数、用餐天数或招待人数。
For hotel and meals. The major cities are Beijing, Shanghai, Guangzhou and Shenzhen.: 住宿费和餐费必填。一线城市指北京、上海、广州和深圳。
The kind of purchase.: 采购的类别。
What, to which specification, and how many.: 采购什么、规格和数量。
The total in CNY, with tax.: 含税总金额（人民币）。
The proposed supplier.: 拟选的供应商。
How many written quotes the person has.: 你已取得几份书面报价。
The day it must arrive.: 必须到货的日期。
What it is for.: 说明用途。
An id, or words from its text, requester or department.: 工单编号，或其内容、申请人、部门中的关键词。
The ticket's stage.: 工单所处的阶段。
One line that says what is needed.: 用一句话说明需求。
What the service desk must know in order to act.: 服务台处理时需要了解的情况。
The ticket.: 工单的编号。
For the requester. On closing, the resolution.: 申请人可见。关闭工单时请填写处理结果。
Purchasing: 采购
Search purchase orders: 查询采购单
Lists orders to suppliers, newest first. Amounts are in CNY.: 列出向供应商下的采购单，最新的在前。金额单位为人民币元。
Place a purchase order: 下采购单
Places an order with a supplier.: 向供应商下单。
Cancel a purchase order: 取消采购单
Cancels an order to a supplier.: 取消向供应商下的采购单。
Hold budget: 占用预算
Holds or releases the budget for a purchase order.: 为采购单占用或释放预算。
Book a delivery: 预约入库
Books the warehouse to take in a purchase order.: 为采购单预约仓库收货。
Budget held: 占用预算
Delivery on: 到货日期
Purchase orders: 采购单
An id, or part of what was ordered.: 采购单编号，或物品名称的一部分。
The request that it is for.: 对应的申请。
The purchase order.: 采购单编号。
No releases it.: 选“否”则释放预算。
