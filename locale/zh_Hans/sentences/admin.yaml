# Testing a model or a connection
It answers and calls tools.: 模型有响应，也能调用工具。
It answers, but did not call a tool. Is tool calling turned on?: 模型有响应，但没有调用工具。是否已开启工具调用？
Each person signs in to it. Connect your own account under Connected accounts, then test it.: 此连接需要每个人分别登录。请先在“已连接账户”中连接你自己的账户，再测试。
"It does not work. {cause}": "无法使用。{cause!t}"
"“{title}” does not work. {cause}": "“{title!t}”无法使用。{cause!t}"
It works.: 连接正常。
Whether it may write shows only at the first write.: 是否有写权限，要到第一次写操作时才能确定。
Its rights fit its tools.: 其权限与工具相符。
It answers. It does not say what the account may do.: 系统有响应，但没有说明该账户有哪些权限。
"The account cannot read, so these tools will fail: {titles}.": "该账户没有读权限，以下工具会失败：{titles!t}。"
"The account cannot write, so these tools will fail: {titles}.": "该账户没有写权限，以下工具会失败：{titles!t}。"
The account can write, though its tools only read. A read-only account is safer.: 该账户有写权限，但其工具只做读取。使用只读账户更安全。
"These scopes were asked for but not granted: {scopes}.": "以下权限范围已申请但未获授予：{scopes}。"
"These scopes were granted without being asked for: {scopes}.": "以下权限范围未申请却被授予：{scopes}。"
"Mail is sent from {sender}.": "邮件从 {sender} 发出。"
"Mail cannot be sent. {cause}": "无法发送邮件。{cause!t}"
The server does not offer to send invitations.: 服务器不支持发送邀请。
This account has no calendar.: 此账户没有日历。
The server sends invitations.: 服务器会发送邀请。
"Tools that the server offers: {count}.": "服务器提供的工具：{count} 个。"
The address answers. Give a test path to have the credentials checked too.: 该地址有响应。填写测试路径后还可以检查凭据。
"The server has changed {key}. Import it again to update {name}.": "服务器已更改 {key}。请重新导入以更新 {name}。"
Take the query out of the address, since each tool's path is added to its end.: 请去掉地址中的查询串，因为每个工具的路径都会接在地址末尾。
"The server no longer offers {key}, which {name} calls.": "服务器已不再提供 {key}，而 {name} 要调用它。"

# Databases
Only a table with a data domain can have a column that places its rows.: 只有设置了数据域的表，才能用某一列表示记录的归属。
"To be followed, {name} must be a column that joins a table.column.": "要跟随 {name}，它必须是关联到“表名.列名”的列。"
A sensitive column needs a data domain, so its table cannot be open to all.: 敏感列需要数据域，因此其所在的表不能对所有人开放。
"Choose one of these: a data domain, a column to follow, or open to all.": 请三选一：数据域、跟随的列，或对所有人开放。
"Metric {name}: {problem}": "指标 {name}：{problem!t}"
write one expression on this table's exposed columns.: 请写一个只用到此表已开放列的表达式。
a function has this name.: 已有同名的函数。
"Tables exposed: {count}.": "已开放的表：{count} 张。"
No table is exposed yet. Describe them under Databases.: 还没有开放任何表。请在“数据库”中描述它们。
The account could change data. Give it SELECT rights only.: 该账户可以更改数据。请只授予它 SELECT 权限。
"Following {name} must lead to a table that has a data domain or is open to all.": "跟随 {name} 必须最终到达有数据域或对所有人开放的表。"
"The account cannot read {name}, or one of its exposed columns.": "该账户无法读取 {name}，或其中某个已开放的列。"

# Importing tools
"The document is larger than {size} MB.": "文档超过了 {size} MB。"
The document is nested too deeply, or its anchors unfold into too much.: 文档嵌套过深，或其锚点展开后内容过多。
This is not an OpenAPI 3.0, OpenAPI 3.1 or Swagger 2.0 document with paths.: 这不是包含路径的 OpenAPI 3.0、OpenAPI 3.1 或 Swagger 2.0 文档。
This is neither JSON nor YAML in UTF-8.: 这不是 UTF-8 编码的 JSON 或 YAML。
Its name is not a valid one.: 其名称无效。
The server says that it only reads.: 服务器声明它是只读的。
It runs only as a background task.: 它只能作为后台任务运行。
Its arguments are not described by a valid JSON schema.: 其参数没有有效的 JSON Schema 描述。
Deprecated.: 已弃用。
Imported again, since its source had changed.: 因来源有变化而重新导入。
"Arguments changed: {names}.": "有变化的参数：{names}。"
"The connection is now {value}.": "连接改为 {value}。"
"The method is now {value}.": "请求方法改为 {value}。"
"The path is now {value}.": "路径改为 {value}。"
"The body format is now {value}.": "请求体格式改为 {value}。"
The effect is now read.: 改为读操作。
The effect is now write.: 改为写操作。
"The use of Idempotency-Key is now {value}.": "Idempotency-Key 的使用改为 {value}。"
The document unfolds into too much. Import from a smaller part of it.: 文档展开后内容过多。请只用其中一部分导入。
"It refers to {place}, which is not in the document.": "它引用了 {place}，但文档中没有。"
"It refers to {place}, and other documents are never fetched.": "它引用了 {place}，而系统不会获取其他文档。"
"Its arguments take more than {count} characters to describe.": "其参数的描述超过了 {count} 个字符。"
Its references go round in a circle.: 它存在循环引用。
"Its body is {kind}. Only JSON and forms can be sent.": "其请求体是 {kind}，而系统只能发送 JSON 和表单。"
Its form lists no fields.: 其表单没有列出字段。
"Its parameter {name} could put any name into the query.": "其参数 {name} 可能向查询串中写入任意名称。"
"It takes a credential in the query ({name}).": "它在查询串中接收凭据（{name}）。"
"It needs the cookie {name}.": "它需要 Cookie {name}。"
"The method {name} is not supported.": "不支持请求方法 {name}。"
"The document has more than {count} operations.": "文档中的接口超过了 {count} 个。"
Its description does not follow the OpenAPI format.: 其描述不符合 OpenAPI 格式。
"It answers with a file ({kind}).": "它返回的是文件（{kind}）。"
The document does not follow the OpenAPI format.: 文档不符合 OpenAPI 格式。
"Its path is not a plain one: it holds a query, a fragment, a space or dots.": 其路径不规范：含有查询串、片段、空格或点号。
It has the name of a coded tool.: 它与某个代码工具重名。
It needs a name of at most 64 letters, digits and underscores.: 其名称只能包含字母、数字和下划线，且不超过 64 个字符。
It needs a docstring, and a title, use_when, cannot, label and group.: 需要填写功能、标题、适用场景、不能做什么、权限标签和分组。
"It has no description for its argument {name}.": "其参数 {name} 没有说明。"

# Sources and search
"{found:d} found, {changed:d} new or changed, {gone:d} removed, {failed:d} not fetched.": "找到 {found} 个，新增或更改 {changed} 个，移除 {gone} 个，未能获取 {failed} 个。"
The sync failed unexpectedly. The log has the details.: 同步意外失败，详情见日志。
The sync was interrupted.: 同步被中断。
No file was found, so nothing was removed. Check that the place is mounted and the location is right. To empty it on purpose, delete its documents or this source.: 没有找到任何文件，因此未移除任何内容。请检查是否已挂载、位置是否正确。如确需清空，请删除其文档或此来源。
"It holds more than {count} items. Split it into several sources.": "其中的内容超过了 {count} 项。请拆分为多个来源。"
"It could not be fetched: {cause}": "无法获取：{cause}"
"It is larger than {size} MB, or took over {seconds} seconds.": "大小超过了 {size} MB，或用时超过了 {seconds} 秒。"
Give an http or https address without a login.: 请填写不含登录信息的 http 或 https 地址。
"{host} is a link-local address, which is never fetched.": "{host} 是链路本地地址，不允许访问。"
It is not a readable sitemap.: 这不是可读取的站点地图。
"The server answered {status:d}.": "服务器返回了 {status}。"
"No page was found below {address}. It may redirect elsewhere.": "在 {address} 之下没有找到页面。它可能重定向到了别处。"
"The site has more than {count} addresses. Start from a deeper folder.": "该网站的地址超过了 {count} 个。请从更深一级的目录开始。"
"The folder must be inside {place}. WORKMATE_SOURCE_FOLDERS allows others.": "文件夹必须位于 {place} 之内。可以通过 WORKMATE_SOURCE_FOLDERS 允许其他位置。"
Write the location as s3://bucket/folder.: 请把位置写成 s3://bucket/folder。
"The storage answered {code}.": "存储服务返回了 {code}。"
Give both the access key and, as the token, its secret key, or neither.: 请同时填写访问密钥和私有密钥（填为令牌），或都不填。
Write the location as the name of a shared connection, a colon, and a path.: 请把位置写成：共用连接的名称、冒号、路径。
"Sensitive and personal fields cannot be indexed: {names}.": "敏感字段和个人信息字段不能建立索引：{names}。"
"There is no longer a shared connection named {name}.": "名为 {name} 的共用连接已不存在。"
"The data domains are: {names}.": "现有数据域：{names}。"
"The answer is not a list of records with the fields given: {cause}": "响应不是包含所填字段的记录列表：{cause}"

# Erasing a person
Another administrator must erase your account.: 你的账户必须由另一位管理员清除。
"{name} is the only administrator. Appoint another first.": "{name} 是唯一的管理员。请先指定另一位管理员。"
"A write by {name} is in flight. Nothing was erased. Try again when it has ended.": "{name} 有一个写操作正在执行，没有清除任何内容。请等它结束后再试。"
It must name its data domain, because its connection has restricted data in several.: 它必须指定数据域，因为其连接在多个数据域中都有受限数据。
'{count:d} skipped.': 跳过 {count} 个。
'{name}: Files of this type are not read.': '{name}：不支持读取此类文件。'
'{name}: It links to a file outside the folder.': '{name}：它链接到文件夹之外的文件。'
'{name}: Links to folders are not followed.': '{name}：不会进入指向文件夹的链接。'
Its person's, when it began.: 任务开始时，发起人所在的部门。
