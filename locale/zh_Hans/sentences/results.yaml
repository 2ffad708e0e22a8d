# Analysis
"A {kind} chart takes {most} rows, and this result has {count}.": "{kind!t}图最多 {most} 行，而此结果有 {count} 行。"
bar: 柱状
line: 折线
pie: 饼
Group it with summarise_result, or draw only the top rows.: 请先用“汇总结果”分组，或只绘制前几行。
A pie takes one column, with a total above 0 and no negatives.: 饼图只能使用一列，且合计须大于 0、不含负数。
Use a bar chart.: 请改用柱状图。
"The column {column} holds no numbers.": "列 {column} 中没有数字。"
"The column {column} holds numbers that are too large to draw.": "列 {column} 中的数字过大，无法绘制。"
"There is no text field {name}. The fields are: {fields}.": "没有文本字段 {name}。可用的字段：{fields}。"
"The result has {count} rows.": "该结果共有 {count} 行。"
"The text has {count} characters.": "该文本共有 {count} 个字符。"
"{name}, characters {first:d} to {last:d} of {total:d}": "{name}，第 {first} 至 {last} 个字符，共 {total} 个"
"rows {first:d} to {last:d} of {total:d}": "第 {first} 至 {last} 行，共 {total} 行"
"There is more. Ask again with start_character {number}.": "还有更多，请将起始字符设为 {number} 继续查看。"
"There are more. Ask again with start_row {number}.": "还有更多，请将起始行设为 {number} 继续查看。"
This row's long values were cut. Name one as text_field to read all of it.: 此行中较长的值已被截断。将其填为文本字段即可查看全文。
Choose fewer columns.: 请减少所选的列。
One row is larger than a page.: 单行内容超过了一页的容量。
"A report's tables may hold {most} rows, and these have {count}.": "报告中的表格最多 {most} 行，而这些表格有 {count} 行。"
Use summarise_result first, or make_spreadsheet.: 请先用“汇总结果”，或改用“生成电子表格”。
"The code may run for {seconds} seconds, and may not sleep.": "代码最多运行 {seconds} 秒，且不能休眠。"
Do less, or look rows up in a dict instead of a loop.: 请减少计算量，或用字典代替循环来查找。
"The code may use {memory} MB of memory, with its input, and print {printed} KB.": "代码连同输入最多使用 {memory} MB 内存，最多打印 {printed} KB。"
Print less, or use smaller results.: 请减少打印内容，或使用较小的结果。
"Line {number:d}: {error}": "第 {number} 行：{error}"
Correct the code.: 请更正代码。
Return less.: 请减少返回的内容。
"The value is over {size} MB, or nested too deeply.": "返回值超过 {size} MB，或嵌套层级过深。"
The value holds a number that is too large.: 返回值中有过大的数字。
Convert it.: 请先转换类型。
The value must be made of numbers, text, dates, lists and dicts.: 返回值只能由数字、文本、日期、列表和字典组成。
Use xlsx, or make a file for each.: 请使用 xlsx，或为每个结果单独生成文件。
There are more sheet names than results.: 工作表名称的数量多于结果的数量。
"The file may hold {cells} cells, and a sheet {rows} rows of {columns} columns.": "文件最多 {cells} 个单元格，每个工作表最多 {rows} 行、{columns} 列。"
Choose fewer columns or rows. CSV holds more cells than XLSX.: 请减少列数或行数。CSV 能容纳的单元格比 XLSX 多。
"The column {column} holds nothing to take the {kind} of.": "列 {column} 中没有可用于计算{kind!t}的值。"
sum: 总和
average: 平均值
min: 最小值
max: 最大值
"{count:d} rows have no usable {column}. They are counted, but not in its figures.": "有 {count} 行没有可用的 {column}。这些行计入行数，但不参与该列的统计。"
"The column {column} holds values that are not dates such as 2030-01-31.": "列 {column} 中有些值不是 2030-01-31 这样的日期。"
Use a result that holds a list.: 请使用包含列表的结果。
"{reference} has no rows.": "{reference} 中没有数据行。"
"There is no column {column}. The columns are: {columns}.": "没有列 {column}。可用的列：{columns}。"
"There is no column {column}. The columns are: {columns}, and more.": "没有列 {column}。可用的列：{columns} 等。"
"The result of {tool} was only a page, or stopped at a limit, so counts and totals from it are incomplete. Say so, or get all of the data first.": "{tool} 的结果只是其中一页，或已达到上限，因此据此得出的数量和合计并不完整。如需准确数字，请先获取全部数据。"
The person is shown the file, and can download it. Write no link.: 文件已生成，可以下载。
"The text places {reference}, which must be listed in tables and placed only once.": "正文中插入了 {reference}，它必须列在“表”中，且只能插入一次。"
The text's Markdown is nested too deeply.: 正文的 Markdown 嵌套层级过深。
Choose columns with run_python or read_result first, or use make_spreadsheet.: 请先用“用 Python 计算”或“查看更多结果”选择列，或改用“生成电子表格”。
"A table in a report takes 1 to {most} columns, not {count}.": "报告中的表格须为 1 至 {most} 列，当前为 {count} 列。"
"An Excel cell holds {count} characters.": "一个 Excel 单元格最多容纳 {count} 个字符。"
Use csv, or fewer columns.: 请使用 csv，或减少列数。

# Approvals, leave and spending
Nobody may decide their own request.: 不能审批自己的申请。
Wait for its approver.: 请等待审批人处理。
This request is decided, or waits for someone else.: 该申请已有结果，或正等待其他人审批。
List those that wait for you.: 请查看待你审批的申请。
a rejection needs its reason as the comment: 驳回时须在留言中写明理由
give at most two decimals: 最多保留两位小数
to_date is before from_date: 截止日期早于起始日期
"There are more. Ask for page {page}.": "还有更多，请查看第 {page} 页。"
There is no later page.: 后面没有更多页了。
Earlier pages hold the rest.: 其余内容在前面各页。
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

# Orders, refunds, projects and tickets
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

# Calendar
It is no longer in your calendar.: 该日程已从你的日历中移除。
An event that repeats on weekdays must start on one.: 每个工作日重复的日程必须从工作日开始。
repeat_until is before the event starts.: 重复截止日期早于日程的开始时间。
You have no calendar that you may write to.: 你没有可写入的日历。
"calendar: the choices are {names}.": "可选的日历有：{names}。"
Do this in your calendar program.: 请在你的日历应用中操作。
This event is in a form that cannot be read.: 无法读取此日程的格式。
Ask its owner.: 请联系其所有者。
You may only read the calendar that this event is in.: 你对此日程所在的日历只有查看权限。
Ask which is meant.: 请确认要操作哪一种。
"This event repeats, so give scope: occurrence or series.": 这是重复日程，请选择范围：仅本次或整个系列。
"You cannot see the calendar of {people}, so they may be busy at these times.": "你无法查看 {people} 的日历，对方在这些时段可能没空。"
No gap that long is left. Try more days, a shorter time, longer hours or weekends.: 没有这么长的空档。请增加天数、缩短时长、放宽工作时间或包含周末。
day_ends must be later than day_starts.: 下班时间必须晚于上班时间。
give a year from 1970 to 2100: 年份须在 1970 至 2100 之间
give either start and end, or first_day and last_day: 请填写开始和结束时间，或开始和结束日期，二者选一
give start, or first_day for an all-day event: 请填写开始时间；全天日程请填写开始日期
give repeat_count or repeat_until, not both: 重复次数和重复截止日期只能填一项
give repeat too: 请同时选择重复方式
give at least one thing to change: 请至少填写一项要修改的内容
For a whole description, ask for that event's day and title.: 如需完整说明，请按该日程的日期和标题查询。
It repeats too often to expand.: 重复过于频繁，无法展开。
"{count:d} of your events could not be read, and are left out.": "你有 {count} 个日程无法读取，已略去。"
The connection's address does not lead to a CalDAV account.: 该连接的地址没有指向 CalDAV 账户。
Ask an administrator to add it.: 请管理员添加。
You have no mail address on record.: 你的账户没有登记邮箱。
The rule by which this series repeats does not allow that move.: 此系列的重复规则不允许这样改期。
The event would end before it starts.: 日程的结束时间早于开始时间。
"last_day must be on or after first_day, and cover at most {count} days.": "结束日期不能早于开始日期，且最多跨 {count} 天。"
Ask the organizer.: 请联系组织者。
Only its organizer can change this event.: 只有组织者才能修改此日程。
This series changes part of the way through.: 此系列在中途有过变更。
"Not among the attendees: {people}.": "以下人员不是参与人：{people}。"
This occurrence no longer fits its series.: 本次日程已与所属系列不符。
A repeating event cannot change between all-day and timed.: 重复日程不能在全天和非全天之间切换。
Use the scope occurrence.: 请将范围选为“仅本次”。
You have only single occurrences of this series.: 你的日历中只有此系列的个别几次。
Give start with end, or first_day with last_day.: 请同时填写开始和结束时间，或同时填写开始和结束日期。

# Colleagues and group chats
"More than {count} people match. Add a word.": "匹配的人员超过 {count} 位，请增加关键词。"
No colleague has exactly this name.: 没有姓名完全一致的同事。
Several colleagues have this name.: 有多位同事叫这个名字。
Look them up with find_colleague, and use the mail address.: 请用“查找同事”找到对方，并填写其邮箱。
This is a retired Teams connector, which accepts messages without delivering them.: 这是已停用的 Teams 连接器，它会接收消息但不会投递。
Use a Workflows address.: 请使用 Workflows 地址。
Ask an administrator to use a Workflows address.: 请管理员改用 Workflows 地址。
Its host answers. Only a real post shows whether the webhook itself works.: 主机有响应。只有实际发送消息才能确认 Webhook 是否可用。
"The message takes {size} bytes, and {service} accepts {most}.": "消息有 {size} 字节，而 {service} 最多接受 {most} 字节。"
Shorten it. A Chinese character takes three bytes.: 请缩短消息。一个汉字占三个字节。
Nothing was posted. Wait a minute, then ask again.: 消息未发送，请一分钟后再试。
"{service} takes no more messages for now.": "{service} 暂时不再接收消息。"
"{service} refused the webhook's address, signature or keyword (code {code}).": "{service} 拒绝了 Webhook 的地址、签名或关键词（代码 {code}）。"
Nothing was posted. Ask an administrator to check the connection.: 消息未发送，请管理员检查该连接。
"{service} refused the message (code {code}).": "{service} 拒绝了这条消息（代码 {code}）。"
Posted.: 已发送。
"{service} accepted it, and does not confirm delivery.": "{service} 已接收，但不提供送达确认。"

# Documents, pictures and recordings
Give either document or file.: 文档和文件请填写其中一项。
Give part or pages, not both.: 部分和页只能填一项。
"This stops on page {page}. The rest begins in part {part}.": "内容到第 {page} 页为止，其余从第 {part} 部分开始。"
"The last part is {part}.": "最后一部分是第 {part} 部分。"
"There is more. Ask for part {part}.": "还有更多，请查看第 {part} 部分。"
This is only the outline. Ask for a part or pages to read the text.: 这只是大纲。请指定部分或页码来阅读正文。
Ask for a part instead.: 请改为按部分查看。
This document has no page numbers.: 此文档没有页码。
"There is no text on those pages. The last page with text is {page}.": "这些页面上没有文字。有文字的最后一页是第 {page} 页。"
Another file is needed.: 请换一个文件。
"The file holds more than {count} characters.": "文件内容超过 {count} 个字符。"
Tell its owner.: 请告知其所有者。
This document could not be indexed.: 此文档未能建立索引。
This document is still being indexed.: 此文档仍在建立索引。
This document has just changed.: 此文档刚刚有更新。
Use a file name or id that search_knowledge gave.: 请使用知识库搜索结果中的文件名或编号。
There is no such document.: 没有这份文档。
Give the id of one.: 请填写其中一份的编号。
"Several documents have this name: {documents}.": "有多份同名文档：{documents}。"
"Several documents have this name: {documents}; and more.": "有多份同名文档：{documents} 等。"
Try again in a minute.: 请一分钟后再试。
The file is damaged, or is not WAV, MP3, M4A, MP4, AAC, OGG, FLAC, WebM, AMR, WMA or AIFF with sound.: 文件已损坏，或不是带声音的 WAV、MP3、M4A、MP4、AAC、OGG、FLAC、WebM、AMR、WMA 或 AIFF 文件。
Use read_document for a document, or ask for the picture as PNG or JPEG.: 文档请使用“阅读文档”；图片请提供 PNG 或 JPEG 格式。
"This reads only {suffixes} files.": "只能读取 {suffixes} 文件。"
Figures can be misread. Have those that matter checked.: 数字可能识别有误，重要的数字请核对。
The recording ends before that time.: 录音在该时间之前已结束。
The recording is empty.: 录音为空。
Names and figures can be misheard.: 名称和数字可能识别有误。
No speech was heard in this piece.: 这一段中没有识别到语音。
"There is more. Ask again with start_seconds {seconds}.": "还有更多，请将起始秒数设为 {seconds} 继续转写。"
Ask an administrator to check WORKMATE_SPEECH_MODEL and the worker's log.: 请管理员检查 WORKMATE_SPEECH_MODEL 和后台进程的日志。
The speech model could not be loaded.: 无法加载语音模型。

# Mail
Ask an administrator to check the mail connection.: 请管理员检查邮件连接。
The mail username and password must be plain ASCII.: 邮箱用户名和密码只能包含 ASCII 字符。
Use an app password.: 请使用应用专用密码（授权码）。
The mail server refused the credentials.: 邮件服务器拒绝了登录凭据。
The mail server offers no encryption, so the credentials were not sent.: 邮件服务器不支持加密，因此没有发送登录凭据。
The mail server's certificate cannot be trusted.: 邮件服务器的证书不受信任。
The mail server refused the request or broke off.: 邮件服务器拒绝了请求，或中断了连接。
The mail server cannot be reached.: 无法连接邮件服务器。
Nothing is sent yet. To send it, give this result's reference to send_mail.: 尚未发送。如需发送，请用“发送邮件”发出这份草稿。
This mail has an address that cannot be answered.: 此邮件中有无法回复的地址。
Use draft_mail instead.: 请改用“起草邮件”。
"{author} asked for replies to go to {addresses}.": "{author} 要求将回复发送到 {addresses}。"
"The attachments are larger than {size} MB in all.": "附件总大小超过 {size} MB。"
"A mail can have at most {count} recipients.": "一封邮件最多 {count} 位收件人。"
it must be one line: 只能填写一行
Search for the mail again.: 请重新搜索该邮件。
This id is out of date.: 此编号已失效。
last_day is before first_day.: 结束日期早于开始日期。
"There is no such folder. For own_folder, the choices are {names}.": "没有这个文件夹。可选的自建文件夹有：{names}。"
read: 已读
unread: 未读
"{status!t}, answered": "{status!t}，已回复"
Open it in your mail program.: 请在你的邮件客户端中打开。
"This mail is larger than {size} MB.": "此邮件超过 {size} MB。"
"The last page of this mail is {page}.": "此邮件的最后一页是第 {page} 页。"
"It goes on. Ask for page {page}.": "后面还有内容，请查看第 {page} 页。"
"Only {given} of its {count} attachments are given.": "只提供了 {given} 个附件，共有 {count} 个。"
This mail is malformed, so it is attached as it came.: 此邮件格式有误，已按原样作为附件提供。
Draft it again.: 请重新起草。
This was drafted for another mail account.: 这份草稿是为另一个邮箱账户起草的。
The mail server took it for every recipient.: 邮件服务器已接收发往所有收件人的邮件。
The mail server took it for some recipients only.: 邮件服务器只接收了发往部分收件人的邮件。
"Not sent to {address}: {reason}.": "未发送给 {address}：{reason!t}。"
mailbox full: 邮箱已满
refused for now: 暂时被拒收
unknown or not allowed: 地址不存在或不允许发送
Some recipients did not get it. To reach them, draft a new mail to them alone.: 部分收件人没有收到。如需联系他们，请单独起草一封新邮件。
It is in Sent. Whether the server refused some of its recipients is not known.: 邮件已在“已发送”中，但无法确定服务器是否拒绝了部分收件人。
Do not send it again.: 请勿重复发送。
This draft was already sent.: 这份草稿已发送过。
The mailbox did not keep a record of this mail, so it was not sent.: 邮箱未能保存此邮件的记录，因此没有发送。
No copy could be saved in Sent.: 未能在“已发送”中保存副本。
The original could not be marked as answered.: 未能将原邮件标记为已回复。
An earlier attempt to send this draft may have got through, so it is not sent again.: 这份草稿此前可能已发送成功，因此不再重复发送。
Only a recipient can say whether it arrived.: 请向收件人确认是否已收到。
"The mail server does not let this account send as {sender}.": "邮件服务器不允许此账户以 {sender} 的身份发信。"
Check the addresses.: 请核对邮箱地址。
"Nothing was sent. The server refused {addresses}.": "邮件未发送。服务器拒绝了 {addresses!t}。"
(mailbox full): （邮箱已满）
(refused for now): （暂时被拒收）
(unknown or not allowed): （地址不存在或不允许发送）
The mail server cannot take mail just now. Nothing was sent.: 邮件服务器暂时无法接收邮件，邮件未发送。
Draft it differently.: 请修改草稿。
The mail server refused this mail as too large. Nothing was sent.: 邮件过大，被邮件服务器拒绝，未发送。
The mail server refused this mail under its own rules. Nothing was sent.: 邮件服务器按其规则拒绝了此邮件，未发送。
The mail connection has no SMTP address.: 该邮件连接没有配置 SMTP 地址。

# Databases
"These are {shown} of {total} tables, without columns. Name a table, or search.": "这里列出了 {shown} 张表（共 {total} 张），不含列信息。请指定表名或搜索。"
(Only this person's rows.): （仅限你可查看的行。）
"The database's address must begin with one of: {schemes}.": "数据库地址必须以下列之一开头：{schemes}。"
Correct the SQL and try again. describe_database lists the tables and columns.: 请更正 SQL 后重试。可在“查看数据库结构”中查看表和列。
"The connection needs an address like {address}, with the username and password in their own fields.": "该连接的地址应形如 {address}，用户名和密码请填在各自的字段中。"
The connection needs an address like sqlite:///srv/data/sales.db.: 该连接的地址应形如 sqlite:///srv/data/sales.db。
"The query was stopped after {seconds} seconds.": "查询超过 {seconds} 秒，已被停止。"
Filter it further, and check that each join has a condition.: 请增加筛选条件，并确认每个关联都有条件。
"The database did not accept the query: {reason}.": "数据库不接受该查询：{reason}。"
Check its casts, arithmetic, grouping and function arguments.: 请检查类型转换、运算、分组和函数参数。
Check its casts, divisions, formats and subqueries.: 请检查类型转换、除法、格式和子查询。
"A row is larger than {size} KB.": "有一行数据超过 {size} KB。"
Select fewer or shorter values.: 请减少或缩短所选的值。
The database does not let this connection's account do that.: 数据库不允许该连接的账户执行此操作。
The database cannot be reached.: 无法连接数据库。
Check the connection's account and address.: 请检查该连接的账户和地址。
The database refused the sign-in.: 数据库拒绝了登录。
Ask an administrator to keep the file elsewhere, or in the home's folder named databases.: 请管理员把文件放到别处，或放到主目录下的 databases 文件夹中。
WorkMate's own files cannot be queried.: 不能查询 WorkMate 自身的文件。
There is no database file at the connection's address.: 该连接的地址下没有数据库文件。
The database file is locked, damaged or unreadable.: 数据库文件被锁定、已损坏或无法读取。
"There is no function {name}. The functions are: {names}.": "没有函数 {name}。可用的函数：{names}。"
"There is no {kind} {name}. The {same}s are: {names}.": "没有{kind!t} {name}。可用的{same!t}：{names}。"
table: 表
"This is not allowed in a query: {part}. Use plain SELECT syntax.": "查询中不允许使用：{part}。请使用普通的 SELECT 语法。"
Text goes in single quotes.: 文本请用单引号括起。
"{error}. Write table.column where two tables share a name: {columns}.": "{error}。两张表有同名列时，请写成“表名.列名”：{columns}。"
"{name} is a table. Name its columns.": "{name} 是一张表，请写明列名。"
The query is too complex. Nest less, use IN for many ORs, and give each JOIN an ON.: 查询过于复杂。请减少嵌套，用 IN 代替多个 OR，并为每个 JOIN 写上 ON。
The SQL cannot be read. Look for a quote or comment that is left open.: 无法解析该 SQL。请检查是否有未闭合的引号或注释。
The SQL has a syntax error.: SQL 有语法错误。
"The SQL has a syntax error near {text} on line {line}.": "SQL 在 {text} 附近有语法错误（第 {line} 行）。"
"A SELECT may list at most {count} columns, and each * once.": "一条 SELECT 最多列出 {count} 列，且每个 * 只能出现一次。"
"Use {metric}() in a SELECT that reads {tables} exactly once.": "请在只读取一次 {tables} 的 SELECT 中使用 {metric}()。"
Only a SELECT statement can be run. Nothing in the database can be changed.: 只能运行 SELECT 语句，不能更改数据库中的任何内容。
Send exactly one statement.: 一次只能提交一条语句。
"{engine} cannot run this: {error}.": "{engine} 无法运行此查询：{error}。"
"A query may name at most {count} tables.": "一条查询最多引用 {count} 张表。"
"The query has more rows than these {count}. Filter or aggregate in SQL.": "查询结果不止这 {count} 行，请在 SQL 中筛选或汇总。"
"This covers only the rows of {tables} that your rights allow.": "结果只包含 {tables} 中你可查看的行。"
"On some rows these are masked or null for this person: {columns}.": "在部分行中，以下列对你已脱敏或显示为空：{columns}。"

# Weather and the web
clear: 晴
mainly clear: 晴间多云
partly cloudy: 多云
overcast: 阴
fog: 雾
drizzle: 毛毛雨
freezing drizzle: 冻毛毛雨
light rain: 小雨
rain: 中雨
heavy rain: 大雨
freezing rain: 冻雨
light snow: 小雪
snow: 中雪
heavy snow: 大雪
snow grains: 米雪
rain showers: 阵雨
violent rain showers: 强阵雨
snow showers: 阵雪
thunderstorm: 雷阵雨
thunderstorm with hail: 雷阵雨伴有冰雹
Give the town's name alone, or its English name, or a larger town near it.: 请只填城市名称，或改用其英文名、附近较大的城市。
No place has this name.: 找不到这个地名。
"Other places of this name: {places}.": "其他同名地点：{places}。"
give a web address with a host and no login: 请填写包含主机名且不含登录信息的网址
Check the address, or look for the information elsewhere.: 请核对网址，或从其他来源查找。
The site's redirects lead nowhere.: 该网站的重定向无法到达有效页面。
The site wants a sign-in, or turns programs away.: 该网站需要登录，或拒绝程序访问。
The site has no such page.: 该网站没有这个页面。
"The page is larger than {size} MB.": "网页大小超过 {size} MB。"
Look for a shorter page.: 请换一个较短的网页。
This is a file, not a page. Read it by its reference.: 这是文件而不是网页，请通过其引用编号阅读。
"The last part of this page is {part}.": "此网页的最后一部分是第 {part} 部分。"
"This is part {part} of {parts}. Ask for the next if need be.": "这是第 {part} 部分，共 {parts} 部分。如有需要，可继续查看下一部分。"
An administrator must add json to its search formats.: 需要管理员在其搜索格式中加入 json。
SearXNG refused.: SearXNG 拒绝了请求。
The search engines behind SearXNG did not answer.: SearXNG 所用的搜索引擎没有响应。
"{engine} did not answer, so its results are missing.": "{engine} 没有响应，因此缺少它的结果。"
The code takes personal values apart or calculates with them, which it cannot do without seeing them.: 这段代码会拆分个人信息或用其进行计算，但代码看不到这些值，因此无法执行。
Only match, sort, group or return them whole. For their totals or periods, use summarise_result.: 个人信息只能整体用于匹配、排序、分组或返回。如需合计或按时间段统计，请用“汇总结果”。
This database cannot work in a time zone that is more than 13 hours ahead of UTC.: 该数据库不支持比 UTC 早 13 小时以上的时区。
Choose another time zone in your settings.: 请在设置中选择其他时区。
The result of {tool} was one page, so the others were fetched. This covers all {count:d} rows.: '{tool} 的结果只是其中一页，因此已获取其余页面。这里涵盖全部 {count} 行。'
'{reference} is text to read, and holds no rows to compute on.': '{reference} 是供阅读的文本，没有可供计算的数据行。'
Read all of its parts, and write the figures that you need into the code of run_python.: 请读完它的各个部分，再把所需数字写入 run_python 的代码。
The series has ended, and its past occurrences stay in your calendar.: 该系列已结束，已过去的各次仍保留在你的日历中。
This series has too many past occurrences to keep them as they were.: 此系列已过去的次数太多，无法将它们保持原样。
This is not one of the periods that were offered. Choose again.: 这不是所提供的时间段之一，请重新选择。
A step's figures cover only a part of the data. Narrow the search that they come from.: 某个步骤的数字只涵盖部分数据。请缩小其来源的查询范围。
The tool has changed.: 该工具已更改。
Run it again.: 请重新运行。
A series' past occurrences stay as they were, unless include_past is given.: 除非指定 include_past，重复日程中已过去的各次保持不变。
The calendar server could not notify {address}.: 日历服务器未能通知 {address}。
