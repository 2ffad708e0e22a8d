# What a form says under each field
The reference of an earlier result.: 之前某个结果的引用编号。
A column to order the rows by.: 用于排序的列。
Largest first.: 从大到小排列。
"bar: up to 50 rows, line: up to 1000 rows, pie: up to 12 rows": 柱状图最多 50 行，折线图最多 1000 行，饼图最多 12 行
In the person's language, with the unit.: 图表标题，请注明单位。
Names each bar, point or slice.: 用作每个柱、点或扇区名称的列。
Numbers to draw. A pie takes one.: 要绘制的数值列。饼图只能选一列。
Only the first so many rows, after sorting.: 排序后只取前若干行。
Only these. Fewer columns fit more rows.: 只显示这些列。列越少，可显示的行越多。
The first row to give.: 从第几行开始。
The most rows to give.: 最多显示多少行。
"Read this long text instead: a field, or a column of start_row.": 改为阅读这段长文本：一个字段，或起始行中的一列。
Where to start in that text.: 从该文本的第几个字符开始。
"`rows` is the first result's list of dicts, `tables[i]` that of result i, and `data[i]` all of result i. Dates are ISO text. End with an expression: a list of dicts can feed charts and reports.": "`rows` 是第一个结果的字典列表，`tables[i]` 是第 i 个结果的字典列表，`data[i]` 是第 i 个结果的全部内容。日期为 ISO 格式文本。请以表达式结尾；字典列表可用于图表和报告。"
References of the earlier results to use.: 要使用的之前结果的引用编号。
Heads the document and names the file.: 用作文档标题和文件名。
"Markdown: headings, lists, bold, italics, tables. A line that holds only a reference from `tables` puts that table there.": 支持 Markdown：标题、列表、粗体、斜体和表格。单独一行写上“表”中的引用编号，即可在该处插入对应表格。
Earlier results to add, 2000 rows in all. By default they go last.: 要加入的之前的结果，合计最多 2000 行。默认放在文末。
Names the file.: 用作文件名。
Each becomes a sheet.: 每个结果生成一个工作表。
In that order.: 按相同顺序填写。
Only these, in this order, on every sheet.: 每个工作表只按此顺序保留这些列。
A CSV file takes one result.: CSV 文件只能包含一个结果。
A column of the summary, such as count or sum_amount.: 汇总表中的一列，如 count 或 sum_amount。
Columns to group by. With none, one total.: 用于分组的列。留空则只给出总计。
Also group by the period that this column's date is in.: 同时按此列日期所在的周期分组。
A week is named by its Monday.: 每周以其周一表示。
Columns to add up, each given as sum_COLUMN.: 要求和的列，结果列名为 sum_列名。
Columns to average.: 要求平均值的列。
Columns to give the least of.: 要求最小值的列。
Columns to give the greatest of.: 要求最大值的列。
Each page holds 25.: 每页 25 条。
The person's own requests, or those that they must decide now.: 你提交的申请，或正等你审批的申请。
The kind of request.: 申请的类型。
The request's stage.: 申请所处的阶段。
From search_approvals.: 可在“查询审批”中找到。
What the person decided.: 你的审批决定。
For the requester. A rejection needs one.: 申请人可见。驳回时必填。
The first day to include.: 起始日期（含当天）。
The last day to include.: 截止日期（含当天）。
What each row stands for.: 按什么汇总。
Only this sales region.: 只看这个销售区域。
Any day in the quarter. Leave it out for this quarter.: 该季度中的任意一天。留空为本季度。
The zone of the times. Leave it out for the person's own.: 时间所用的时区。留空为你的时区。
Today if left out.: 留空为今天。
Inclusive. If left out, seven days are covered.: 含当天。留空则查看七天。
Words from the title, place, description or attendees.: 标题、地点、说明或参与人中的关键词。
The shortest gap of use.: 至少需要多长的空档。
Mail addresses of others who must be free.: 其他必须有空的人的邮箱。
Start of working hours.: 上班时间。
End of working hours.: 下班时间。
Include Saturday and Sunday.: 包含周六和周日。
As in 2030-01-31T14:00.: 例如 2030-01-31T14:00。
If left out, a new event lasts an hour and a moved one as before.: 留空时，新日程为一小时，改期的日程时长不变。
For an all-day event, in place of start.: 全天日程填此项，不填开始时间。
Inclusive, for an all-day event of several days.: 跨多天的全天日程的最后一天（含当天）。
A room, address or link.: 会议室、地址或链接。
The agenda or notes.: 议程或备注。
What the event is called.: 日程的名称。
Mail addresses of the others.: 其他参与人的邮箱。
Leave it out for a single event.: 单次日程请留空。
2 with weekly means every other week.: 例如填 2 并选择“每周”，表示每两周一次。
How many times in all.: 总共重复多少次。
The last day on which it may fall.: 重复到哪一天为止。
A calendar's name, if the person names one.: 如需指定日历，请填写其名称。
From list_events.: 可在“查看日程”中找到。
"Needed if the event repeats: this occurrence, or the whole series.": 重复日程必填：仅本次，或整个系列。
A new title.: 新的标题。
Mail addresses.: 邮箱地址。
Fields to empty.: 要清空的字段。
Part of a name, username, mail address, department or region.: 姓名、用户名、邮箱、部门或区域的一部分。
Only people who manage a department.: 只看部门负责人。
Their exact full name, username or mail address.: 对方准确的全名、用户名或邮箱。
The message, as plain text.: 消息内容，纯文本。
A customer id, or part of the company's name.: 客户编号，或公司名称的一部分。
The sales region.: 销售区域。
From search_customers.: 可在“查询客户”中找到。
The note.: 备注内容。
A company document's file name or id, as search_knowledge shows it.: 公司文档的文件名或编号，以知识库搜索结果为准。
Or the reference of an attached file.: 或填写已上传附件的引用编号。
A part that the outline names.: 大纲中列出的某个部分。
Or pages, or slides.: 或填写页码、幻灯片编号。
A question that stands on its own, in English or Chinese.: 一个完整的问题，中英文均可。
Leave it out for this year.: 留空为今年。
The first day off.: 休假的第一天。
The last day off.: 休假的最后一天。
Whether only half of the last day is taken.: 最后一天是否只休半天。
The colleague who covers open orders and tickets.: 代为处理未完成订单和工单的同事。
Each page holds 20 mails.: 每页 20 封邮件。
Words that must all appear, in any language.: 必须全部出现的关键词，语言不限。
Part of the sender's name or address.: 发件人姓名或邮箱的一部分。
Part of a name or address in To.: 收件人姓名或邮箱的一部分。
Arrived on or after this day.: 在这一天或之后收到。
Arrived on or before this day.: 在这一天或之前收到。
Where to look.: 在哪个文件夹中查找。
The name of a folder that the person made, instead.: 或填写你自建文件夹的名称。
From list_unread_mail or search_mail.: 可在“查看未读邮件”或“搜索邮件”中找到。
For a long mail.: 用于较长的邮件。
Plain text, with greeting and signature.: 纯文本，含称呼和落款。
Addresses to copy.: 抄送的邮箱。
Addresses to copy unseen.: 密送的邮箱。
References of files to attach.: 要附加的文件的引用编号。
One line.: 限一行。
The mail to answer, from search_mail. Use read_mail first.: 要回复的邮件，可在“搜索邮件”中找到。建议先阅读该邮件。
Also to everyone else who got it.: 同时回复其他所有收件人。
The reference of a result of draft_mail or draft_reply.: 邮件草稿或回复草稿的引用编号。
The reference of an attached picture.: 已上传图片的引用编号。
The reference of an attached recording.: 已上传录音的引用编号。
Where to start, in seconds.: 从第几秒开始。
Leave it out to detect any language.: 留空则自动识别语言。
The group.: 要发送到的群。
The whole message, as plain text.: 完整的消息内容，纯文本。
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
Which database.: 选择数据库。
Only this table.: 只看这张表。
Only tables that mention one of these words.: 只看包含其中任一关键词的表。
One SELECT in its dialect. Call a metric by name, as name().: 一条符合该数据库方言的 SELECT 语句。指标按名称调用，写作 name()。
An id, or words from its text, requester or department.: 工单编号，或其内容、申请人、部门中的关键词。
The ticket's stage.: 工单所处的阶段。
One line that says what is needed.: 用一句话说明需求。
What the service desk must know in order to act.: 服务台处理时需要了解的情况。
The ticket.: 工单的编号。
For the requester. On closing, the resolution.: 申请人可见。关闭工单时请填写处理结果。
A town's name alone.: 只填城市名称。
Its country code.: 所在国家或地区的代码。
How many days, from today.: 从今天起查看几天。
The address, exactly as the person or a result gave it.: 完整的网址。
A long page comes in parts.: 较长的网页会分成几个部分。
A few words. They leave the company, so include nothing private.: 几个关键词。它们会发送到公司外部，请勿包含保密信息。
Only pages from the past day, month or year.: 只看过去一天、一个月或一年内的网页。
The whole plan, in order.: 按顺序列出完整的计划。
A few words for the employee, in their language.: 对这一步的简短说明。
The tool that does it, if any.: 这一步所用的工具（如有）。
One short question, in the employee's language.: 一个简短的问题。
The likely answers. They can also write their own.: 可选的回答，也可以自行填写。
What you need to do, or tools' names. Leave it out to list all.: 要做的事或工具名称。留空则列出全部。
One sentence.: 用一句话说明。
The turn's number. Leave it out to list turns.: 轮次编号。留空则列出各轮。
The employee's message, or your answer.: 员工的消息，或助手的回答。
List only the turns that hold these exact words.: 只列出含有这些原词的轮次。
'For a series: its past occurrences too. Only if the person asks.': 对于重复日程：同时包含已过去的各次。仅在明确要求时使用。
