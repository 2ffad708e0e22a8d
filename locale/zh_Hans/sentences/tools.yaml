# Systems
OA approvals: OA 审批
Orders: 订单
Receivables: 应收账款
Calendar (CalDAV): 日历（CalDAV）
CRM: 客户管理（CRM）
Mail (IMAP and SMTP): 邮件（IMAP 和 SMTP）
Group chat: 群聊
Projects: 项目
Refunds: 退款
Service logs: 服务日志
SQL database: SQL 数据库
Service desk: 服务台
Weather (Open-Meteo): 天气（Open-Meteo）
Web search: 网页搜索
HTTP API: HTTP 接口
MCP server: MCP 服务器

# Groups, and each tool's title, what it does, and what it says when it finds nothing
Analysis: 分析
Make a chart: 制作图表
Draws an earlier result as a picture that the person sees.: 把之前的结果绘制成图表。
Nothing matched. Try other arguments.: 没有匹配的结果，请换个条件再试。
Read more of a result: 查看更多结果
Gives one page of an earlier result's rows or long text.: 分页查看之前结果中的数据行或长文本。
Calculate with Python: 用 Python 计算
Runs a subset of Python on earlier results, and gives its last expression and what it printed.: 对之前的结果运行 Python（子集）代码，返回最后一个表达式的值和打印的内容。
The code gave nothing. End it with an expression, or print. An empty list means that no row matched.: 代码没有输出。请以表达式结尾，或使用 print。空列表表示没有匹配的行。
Make a Word report: 生成 Word 报告
Makes a DOCX file to download, from your text and tables of earlier results.: 用你的文字和之前结果中的表格生成可下载的 DOCX 文件。
Make a spreadsheet: 生成电子表格
Puts all rows of earlier results into a file to download.: 把之前结果的全部数据行导出为可下载的文件。
Summarise a result: 汇总结果
Approvals: 审批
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
Calendar: 日历
List events: 查看日程
Lists the person's calendar events in order, one row for each occurrence.: 按时间顺序列出你的日程，重复日程每次一行。
No event matches on those days. Try other days or fewer words.: 这些日期没有匹配的日程。请换个日期，或减少关键词。
Find free time: 查找空闲时间
Finds the coming gaps in working hours, and names anyone whose calendar it could not check.: 查找接下来工作时间内的空档，并列出无法查看其日历的人。
Create an event: 新建日程
Adds a single or repeating event to the person's calendar.: 在你的日历中添加单次或重复日程。
Change an event: 修改日程
Changes only the fields given. For a series, give this occurrence's new time, and the rest move alike.: 只修改填写的字段。对于重复日程，填写本次的新时间，其余各次会同样平移。
Cancel an event: 取消日程
Removes an event, one occurrence or a whole series from the person's calendar.: 从你的日历中删除一个日程、重复日程中的一次或整个系列。
People: 人员
Find a colleague: 查找同事
Looks people up in the company directory.: 在公司通讯录中查找人员。
Nobody matches. Try one word, or leave the query out.: 没有匹配的人员。请只输入一个关键词，或留空。
Messages: 消息
Notify a colleague: 通知同事
Leaves a colleague a notice inside WorkMate.: 在 WorkMate 内给同事留一条通知。
Customers: 客户
Search customers: 查询客户
Lists customer companies in the CRM.: 列出 CRM 中的客户公司。
No customer that you may see matches. Try a shorter part of the name.: 在你可查看的客户中没有匹配项。请试试名称中更短的一部分。
Open a customer's file: 查看客户档案
Gives a customer's contacts, ten latest notes and opportunities.: 给出客户的联系人、最近十条备注和商机。
No customer that you may see has this id. Search for it first.: 在你可查看的客户中没有这个编号。请先查询客户。
Add a customer note: 添加客户备注
Adds a dated note to a customer's file.: 在客户档案中添加一条带日期的备注。
Knowledge: 知识库
Read a document: 阅读文档
Gives a document's outline, and then the part or pages that you ask for. A short one comes whole.: 先给出文档大纲，再给出你指定的部分或页面。短文档会给出全文。
Search company knowledge: 搜索公司知识库
Finds the passages in company documents that best answer a question.: 在公司文档中查找最能回答问题的段落。
Nothing relevant is in the documents that are shared with you. Other words may find it.: 与你共享的文档中没有相关内容，换个说法也许能找到。
Leave balance: 年假余额
"Gives the person's annual leave in working days: entitled, approved, pending and remaining.": 按工作日给出你的年假：应享、已批准、待审批和剩余天数。
No leave balance is open to you. Ask an administrator.: 没有你可查看的年假余额，请联系管理员。
Request leave: 申请年假
Sends a request for annual leave to the person's approvers.: 向你的审批人提交年假申请。
Mail: 邮件
List unread mail: 查看未读邮件
Lists the unread mail in the person's inbox, newest first.: 列出收件箱中的未读邮件，最新的在前。
The inbox has no unread mail. search_mail finds mail that was read.: 收件箱中没有未读邮件。已读邮件可用“搜索邮件”查找。
Search mail: 搜索邮件
Searches one folder of the person's mail, newest first.: 在你的一个邮件文件夹中搜索，最新的在前。
No mail in that folder matches. Try fewer words, or another folder.: 该文件夹中没有匹配的邮件。请减少关键词，或换个文件夹。
Read a mail: 阅读邮件
Gives one mail's text, and its attachments as files.: 给出一封邮件的正文及其附件。
Draft a mail: 起草邮件
Prepares a new mail from the person.: 以你的名义起草一封新邮件。
Draft a reply: 起草回复
Prepares a reply in the same thread, and fills in its recipients and subject.: 在同一邮件会话中起草回复，并自动填写收件人和主题。
Send a mail: 发送邮件
Sends a draft from the person's own address, and keeps a copy in Sent.: 用你的邮箱地址发送草稿，并在“已发送”中保留副本。
Media: 图片与音频
Read text in a picture: 识别图片文字
Recognises the English and Chinese text in a picture.: 识别图片中的中英文文字。
Transcribe a recording: 录音转文字
Writes down five minutes of speech with its times, and says how to ask for the next piece.: 每次转写五分钟语音并标注时间，同时说明如何获取下一段。
Post to a group: 发送群消息
Posts a text message to a named group chat.: 向指定群聊发送一条文字消息。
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
Data: 数据
Describe a database: 查看数据库结构
Gives a database's SQL dialect, tables, columns, value meanings, joins and metrics.: 给出数据库的 SQL 方言、表、列、取值含义、关联和指标。
No table that you may see matches. Leave out the search, or ask an administrator for access.: 在你可查看的表中没有匹配项。请清空搜索词，或向管理员申请权限。
Query a database: 查询数据库
Runs one read-only SQL query.: 运行一条只读 SQL 查询。
No row that you may see matches. Check the filters against the values in describe_database.: 在你可查看的数据中没有匹配的行。请对照“查看数据库结构”中的取值检查筛选条件。
Search tickets: 查询工单
Lists service desk tickets, newest first. Dates apply to the day a ticket was opened.: 列出服务台工单，最新的在前。日期指工单的创建日期。
No ticket that you may see matches. Try fewer words or filters.: 在你可查看的工单中没有匹配项。请减少关键词或筛选条件。
Create a ticket: 新建工单
Opens a service desk ticket in the person's name, once they have approved it.: 经你确认后，以你的名义创建服务台工单。
Update a ticket: 更新工单
Changes a ticket's status, adds a comment to it, or both.: 修改工单状态、添加留言，或两者同时进行。
Web: 网页
Get the weather: 查询天气
Gives a town's daily forecast, in its local dates.: 按当地日期给出某个城市的每日天气预报。
Read a web page: 阅读网页
Fetches a public web page and gives its main text, without menus or advertisements.: 获取公开网页的正文，不含菜单和广告。
The page has no main text. It may need a browser to show any.: 该网页没有正文，可能需要用浏览器才能显示。
Search the web: 搜索网页
Finds public web pages, each with its address and a snippet.: 查找公开网页，给出网址和摘要。
The web search found nothing. Try fewer or other words.: 没有搜到网页。请减少或更换关键词。
Assistant: 助手
Plan: 计划
Shows the employee your plan.: 向你展示工作计划。
Question: 问题
Asks the employee one question, and waits for the answer.: 向你提一个问题，并等待回答。
Look for tools: 查找工具
Makes the employee's nearest tools callable, fitting or not, and says where other requests go.: 查找你可用的最相近的工具，并说明其他需求该找谁。
Remember a preference: 记住偏好
Keeps a personal preference for later conversations.: 保存一条个人偏好，供以后的对话使用。

# Suggestions
"How many days of leave can I carry over to next year?": "年假最多可以结转几天到明年？"
"Which requests are waiting for my approval?": "有哪些申请在等我审批？"
"How much leave do I have left?": "我还剩多少假？"
"What is on my calendar this week?": "我这周有哪些日程？"
"When am I free for an hour tomorrow?": "我明天什么时候有一小时空闲？"
"List the customers that I can see": "列出我能查看的客户"
"Which figures can you get from our databases?": "你能从数据库里查到哪些指标？"
"Show this quarter's collection rate by region": "看看本季度各区域的回款率"
"Which invoices are overdue?": "哪些发票已经逾期？"
"Sum up my unread mail": "总结一下我的未读邮件"
"Which projects are at risk?": "哪些项目有风险？"
"Which refunds are still pending?": "还有哪些退款待处理？"
"Chart last quarter's sales by month": "把上季度的销售额按月画成图表"
"Show the latest orders": "看看最新的订单"
"Which tickets are still open?": "还有哪些工单没有关闭？"
"Help me report a problem to the service desk": "帮我向服务台报修"
"I want to request leave": "我想请假"
"I want to claim expenses": "我想报销费用"
"Help me write a mail": "帮我写一封邮件"
"Who is my manager?": "我的经理是谁？"
"Help me write a post for a group chat": "帮我写一条群消息"
Read the conversation again: 重读对话
Gives an earlier turn of this conversation word for word, a page at a time.: 逐页给出本对话中较早一轮的原文。
Groups the rows of all pages of an earlier result, and gives each group's count and exact figures.: 对之前结果所有页面的数据行分组，给出每组的数量和精确统计值。
