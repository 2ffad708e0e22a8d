# Tasks and cards
Last-Event-ID must be the id of an event from this stream.: Last-Event-ID 必须是此事件流中某个事件的编号。
This cannot be undone, or already has been.: 此操作无法撤销，或已被撤销。
It is already being undone.: 此操作正在撤销中。
"You already have {count} tasks in progress. Wait for some to finish.": "你已有 {count} 个任务在进行中，请等其中一些完成后再试。"
The message is empty.: 消息不能为空。
"The message has {count} characters. The limit is {limit}.": "消息有 {count} 个字符，上限为 {limit} 个。"
The task is not waiting for an answer.: 该任务当前没有在等待回答。
The task is not waiting to be told to go on.: 该任务当前没有在等待继续的指示。
"The task is already {state}.": "该任务的状态已是“{state!t}”。"
"You have {count} event streams open, which is the limit.": "你已打开 {count} 个事件流，达到上限。"
"This card is already {status}.": "这张确认卡片{status!t}。"
This card has expired.: 这张确认卡片已过期。
The digest is not that of this card. Read the card again before deciding.: 校验值与这张确认卡片不符。请重新查看卡片后再决定。
This card can only be approved or rejected.: 这张确认卡片只能批准或拒绝。

# Requests and signing in
"Your attachments would take more than {size} GB.": "你的附件总大小将超过 {size} GB。"
Send the request with a Content-Length.: 请求必须带有 Content-Length。
"The request is larger than {size} MB.": "请求大小超过 {size} MB。"
The JSON is nested too deeply.: JSON 嵌套层级过深。
This token's scopes do not cover that request.: 此令牌的权限范围不包含该请求。
The token is unknown, expired or revoked.: 令牌无效、已过期或已被吊销。
Deciding takes a browser session or a token with the approve scope.: 审批需要通过浏览器登录，或使用带 approve 权限的令牌。
You have no account here that is linked to that sign-in. Ask an administrator.: 这里没有与该登录身份关联的账户，请联系管理员。
That code is wrong, or has been used.: 验证码错误或已被使用。
An authenticator app is already set up.: 已设置过身份验证器应用。
"Too many attempts. Try again in {count} minutes.": "尝试次数过多，请在 {count} 分钟后再试。"
Use a time zone name such as Asia/Shanghai or Europe/London.: 请使用时区名称，如 Asia/Shanghai 或 Europe/London。

# Collections and documents
You may not create collections. An administrator can grant that.: 你无权创建文档集，可请管理员授权。
"No role, department or user is named {name}. The groups are: {groups}.": "没有名为 {name} 的角色、部门或用户。可选的有：{groups}。"
"{name} is ambiguous. Write one of: {choices}.": "{name} 有歧义，请填写以下之一：{choices}。"
Only the collection's owner or an administrator may change it.: 只有文档集的所有者或管理员才能修改它。
Search is unavailable, because the inference server does not answer. Try again shortly.: 推理服务器没有响应，暂时无法搜索，请稍后再试。
Reading the file takes more memory than is allowed. Split it into parts.: 读取该文件所需的内存超出限制，请将其拆分。
The stored file cannot be opened. Upload it again.: 无法打开已保存的文件，请重新上传。
"Indexing stopped {count} times on this file. It may need more time or memory than is allowed.": "该文件的索引已中断 {count} 次，所需的时间或内存可能超出限制。"
The file is encrypted and needs a password.: 文件已加密，需要密码。
"The file is too large: its tables span more than {count} cells.": "文件过大：其中的表格超过 {count} 个单元格。"
"{suffix} files are not supported; save it as PDF, DOCX, XLSX, PPTX or text.": "不支持 {suffix} 文件，请另存为 PDF、DOCX、XLSX、PPTX 或文本文件。"
Files without a suffix are not supported; save it as PDF, DOCX, XLSX, PPTX or text.: 不支持没有扩展名的文件，请另存为 PDF、DOCX、XLSX、PPTX 或文本文件。
The file is empty.: 文件为空。
The file's content is nested too deeply.: 文件内容的嵌套层级过深。
"The file is corrupt or is not a {suffix} file.": "文件已损坏，或不是 {suffix} 文件。"
"The file is empty: no text was found in it.": 文件为空：其中没有找到文字。
"The file is larger than {size} MB.": "文件大小超过 {size} MB。"
The message is encrypted and has no readable body.: 邮件已加密，没有可读取的正文。
No text was found in the file, even with OCR.: 即使使用 OCR，也没有在文件中找到文字。
"The file is too large: it unpacks to more than {size} MB.": "文件过大：解压后超过 {size} MB。"
"The file is too large: its text unpacks to more than {size} MB.": "文件过大：其文本解压后超过 {size} MB。"
"The picture is too large: it has more than {count} pixels.": "图片过大：超过 {count} 像素。"
The file is not text in a known encoding; save it as UTF-8.: 无法识别文件的文本编码，请另存为 UTF-8。
"This cannot be sent again.": "这条消息不能重新发送。"
"Search for at most {words:d} words or {characters:d} characters.": "最多只能搜索 {words} 个词或 {characters} 个字符。"
"An action in this conversation is being carried out. Try again when it has ended.": "此对话中有操作正在执行，请在它结束后重试。"
"Give one colleague's full name or username, or the name of your own department.": "请填写一位同事的全名或用户名，或你所在部门的名称。"
"This collection is kept in step with a source. An administrator can delete it.": "此文档集与数据源保持同步，只有管理员可以删除。"
"The task has not ended yet.": "任务尚未结束。"
It was renamed to “{title}” after you opened this. Save again to replace that name.: 你打开后，它已被重命名为“{title}”。再次保存将替换该名称。
The version before it stays in search.: 搜索仍使用上一个版本。
This document is kept in step with a source. Change it there.: 此文档与数据源保持同步，请在数据源中修改。
This document has no such earlier version.: 此文档没有这个早先的版本。
An administrator has unpublished this document. Only an administrator can show it again.: 管理员已取消发布此文档，只有管理员才能重新显示。
Text that is hidden from readers was left out.: 对读者隐藏的文字未被收录。
Hidden sheets were left out.: 隐藏的工作表未被收录。
Hidden rows, columns or cells of the sheet {name} were left out.: 工作表 {name} 中隐藏的行、列或单元格未被收录。
Formulas in the sheet {name} have no saved result. Open the file and save it to get them.: 工作表 {name} 中的公式没有保存计算结果，请打开文件并重新保存。
Its text boxes, tick boxes and charts were not read. Save it as XLSX to include them.: 其中的文本框、复选框和图表未被读取，请另存为 XLSX。
'The file is too large: a sheet has more than {count} columns.': 文件过大：工作表超过 {count} 列。
'The file is too large: it holds more than {count} files.': 文件过大：其中的文件超过 {count} 个。
'The file is too large: JSON and XML may have {size} MB.': 文件过大：JSON 和 XML 文件不能超过 {size} MB。
'The file is not valid JSON: it breaks off or is wrong in line {line}.': 文件不是有效的 JSON：第 {line} 行有误或内容中断。
'The file is not valid XML: it breaks off or is wrong in line {line}.': 文件不是有效的 XML：第 {line} 行有误或内容中断。
The file cannot be unpacked.: 无法解压该文件。
It is an object that only its own program can open.: 这是一个只能用其原程序打开的对象。
'{name}: Not read.': '{name}：未读取。'
'Further files that were not read in full: {count}.': 另有 {count} 个文件未能完整读取。
The message's text is too large, and was not read.: 邮件正文过大，未被读取。
The message's text was not read.: 邮件正文未被读取。
page {page:d}: 第 {page} 页
pages {pages} and {count:d} more: 第 {pages} 页及另外 {count} 页
pages {pages}: 第 {pages} 页
There was no time to read the scans or pictures on {pages}, so add them as a file of their own.: 来不及读取{pages!t}上的扫描件或图片，请把这些页面作为单独的文件添加。
There was no time to read the scans in the file.: 来不及读取文件中的扫描件。
Some of the text on {pages} could not be made out.: '{pages!t}上有部分文字无法辨认。'
What was written or drawn by hand on {pages} was not read.: 未读取{pages!t}上手写或手绘的内容。
The sound, video or 3D model on {pages} was not read.: 未读取{pages!t}上的音频、视频或三维模型。
This form shows its content only in Adobe Reader, so print it to PDF there and add that file.: 此表单的内容只能在 Adobe Reader 中显示，请在其中将它打印为 PDF，再添加打印出的文件。
An embedded file: 嵌入的文件
A picture: 图片
'An embedded file: Not read.': 嵌入的文件：未读取。
'A picture: Not read.': 图片：未读取。
Text that tracked changes delete was left out.: 修订中删除的文字未被收录。
Hidden slides were left out.: 隐藏的幻灯片未被收录。
Any text in its pictures was not read.: 图片中如有文字，未被读取。
A sound or video was not read.: 音频或视频未被读取。
An equation made with Equation Editor or MathType was not read.: 用公式编辑器或 MathType 制作的公式未被读取。
An embedded chart, drawing or other object was not read.: 嵌入的图表、绘图或其他对象未被读取。
The automatic numbers of its lists were not read; save it as PPTX to have them read.: 列表的自动编号未被读取；另存为 PPTX 后即可读取。
A table was read as loose text; save it as PPTX to have its rows read.: 有表格被当作零散的文字读取；另存为 PPTX 后即可按行读取。
The file is from Word 95 or earlier; save it as DOCX.: 该文件来自 Word 95 或更早的版本，请另存为 DOCX。
The file is from PowerPoint 95 or earlier; save it as PPTX.: 该文件来自 PowerPoint 95 或更早的版本，请另存为 PPTX。
'The file is too large: it has more parts than can be read.': 文件过大：其中的内容超出了可读取的数量。
The message has a header that is too long.: 邮件的某个头字段过长。
