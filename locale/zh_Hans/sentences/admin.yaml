# Names of models, fields and choices. See workmate/translation/model_wording.py.
"term: golden question": 标准问题
"term: question": 问题
"term: collection": 文档集
"term: filename": 文件名
"term: phrase": 关键语句
"term: labelled by": 标注人
"term: agent evaluation": 智能体评测
"term: asked as": 提问身份
"term: must call": 必须调用
"term: must not call": 不得调用
"term: must say": 必须包含
"term: must not say": 不得包含
"term: feedback": 反馈
"term: task": 任务
"term: rating": 评价
"term: Good": 好评
"term: Bad": 差评
"term: reason": 原因
"term: comment": 补充说明
"term: correction": 更正
"term: given at": 反馈时间
"term: retention": 数据保留
"term: days to keep conversations": 对话保留天数
"term: days to keep audit details": 审计详情保留天数
"term: run": 运行
"term: outcome": 评测结果
"term: person week": 人员周记录
"term: fact": 任务统计
"term: tool hour": 工具每小时统计
"term: tool symptom": 工具问题
"term: review": 复盘
"term: gap topic": 缺口主题
"term: gap": 缺口
"term: task event": 任务事件
"term: request": 申请
"term: request step": 申请环节
"term: deputy": 代理人
"term: playbook version": 工作流版本
"term: scheduled run": 定时运行
"term: alarm": 提醒记录
"term: webhook": Webhook 入口
"term: preference": 偏好
"term: spending": 用量
"term: full result": 完整结果
"term: stored file": 已存文件
"term: notice": 通知
"term: account": 已连接账户
"term: partition": 分区
"term: chunk": 段落
"term: embedding space": 向量空间
"term: window": 段落窗口
"term: posting block": 倒排索引块
"term: second factor": 两步验证
"term: attempt": 登录尝试
"term: payload": 事件详情
"term: conversation": 对话
"term: id": 编号
"term: user": 用户
"term: title": 标题
"term: created at": 创建时间
"term: active at": 最近活动时间
"term: parent": 上级
"term: specialist": 专员
"term: language": 语言
"term: state": 状态
"term: Queued": 排队中
"term: Running": 运行中
"term: Awaiting confirmation": 等待确认
"term: Done": 已完成
"term: Failed": 失败
"term: Card": 确认卡片
"term: Question": 等待回答
"term: Limit": 达到上限
"term: Subtasks": 子任务
"term: Unknown Outcome": 结果未知
"term: Cancelled": 已取消
"term: Expired": 已过期
"term: Model Error": 模型出错
"term: Step Failed": 步骤失败
"term: Internal Error": 内部错误
"term: No Pilot": 不在试点中
"term: finished at": 结束时间
"term: step": 步骤
"term: number": 序号
"term: model": 模型
"term: tools": 工具
"term: input tokens": 输入 token
"term: output tokens": 输出 token
"term: seconds": 用时（秒）
"term: exchange": 模型请求
"term: error": 错误
"term: approval chain": 审批链
"term: name": 名称
"term: use when": 适用场景
"term: aliases": 别名
"term: fields": 字段
"term: enabled": 启用
"term: version": 版本
"term: stage": 阶段
"term: role": 角色
"term: tool": 工具
"term: arguments": 参数
"term: remind after (hours)": 多少小时后提醒
"term: escalate after (hours)": 多少小时后转上级
"term: expire after (hours)": 多少小时后过期
"term: chain": 审批链
"term: only if the amount is above": 仅当金额高于
"term: schedule": 定时任务
"term: owner": 所有者
"term: kind": 类型
"term: Watcher": 监控提醒
"term: Playbook": 工作流
"term: Request": 请求
"term: playbook": 工作流
"term: next at": 下次运行时间
"term: failures": 失败次数
"term: model profile": 模型配置
"term: address": 地址
"term: protocol": 协议
"term: default": 默认
"term: fallback": 备用模型
"term: requests at once": 并发请求数
"term: prompt budget": 提示词上限
"term: price of a million input tokens": 每百万输入 token 的价格
"term: price of a million output tokens": 每百万输出 token 的价格
"term: parameters": 附加参数
"term: departments": 部门
"term: route for unsupported requests": 不支持请求的指引
"term: topic": 主题
"term: advice": 指引
"term: good for": 擅长
"term: instructions": 指令
"term: may write": 可执行写操作
"term: collections": 文档集
"term: database": 数据库
"term: connection": 连接
"term: table": 数据表
"term: exposed": 开放
"term: description": 说明
"term: data domain": 数据域
"term: follows": 跟随的列
"term: open to all": 对所有人开放
"term: column": 列
"term: meanings": 取值含义
"term: joins": 关联到
"term: holds the row's": 表示记录的
"term: region": 区域
"term: department": 部门
"term: sensitive": 敏感
"term: personal": 个人信息
"term: metric": 指标
"term: imported tool": 导入的工具
"term: source": 来源
"term: One endpoint": 单个接口
"term: method": 请求方法
"term: path": 路径
"term: body sent as": 请求体格式
"term: Form": 表单
"term: what it does": 功能
"term: cannot": 不能做什么
"term: group": 分组
"term: effect": 操作类型
"term: Write": 写操作
"term: Read": 读操作
"term: read": 读操作
"term: write": 写操作
"term: draft": 起草
"term: honours Idempotency-Key": 支持 Idempotency-Key
"term: permission label": 权限标签
"term: sensitive keys": 敏感键
"term: personal keys": 个人信息键
"term: region keys": 区域键
"term: department keys": 部门键
"term: owner keys": 所有者键
"term: argument": 参数
"term: goes in": 位置
"term: Path": 路径
"term: Query": 查询串
"term: Header": 请求头
"term: Field of the body": 请求体字段
"term: Whole body": 整个请求体
"term: type": 类型
"term: Text": 文本
"term: Date": 日期
"term: Whole number": 整数
"term: Number": 数字
"term: Yes or no": 是或否
"term: Date and time": 日期和时间
"term: List of texts": 文本列表
"term: choices": 可选值
"term: required": 必填
"term: hidden": 隐藏
"term: call": 调用
"term: status": 状态
"term: Awaiting": 等待确认
"term: Executing": 执行中
"term: Succeeded": 成功
"term: Partly done": 部分完成
"term: Unknown": 结果未知
"term: Rejected": 已拒绝
"term: Undone": 已撤销
"term: duration ms": 耗时（毫秒）
"term: confirmation": 确认卡片
"term: digest": 校验值
"term: standing approval": 预先批准
"term: Pending": 待确认
"term: Approved": 已批准
"term: Replaced": 已替换
"term: Previewed": 仅预览
"term: expires at": 过期时间
"term: decided by": 处理人
"term: decided at": 处理时间
"term: system": 系统
"term: sign in with": 登录方式
"term: None": 无
"term: Token": 令牌
"term: Username and password": 用户名和密码
"term: each person signs in": 每人分别登录
"term: username or client id": 用户名或客户端 ID
"term: token header": 令牌请求头
"term: OAuth sign-in address": OAuth 登录地址
"term: OAuth token address": OAuth 令牌地址
"term: OAuth scopes": OAuth 权限范围
"term: roles": 角色
"term: options": 选项
"term: risk rule": 风险规则
"term: applies when": 适用条件
"term: Always": 始终
"term: The amount is above the limit": 金额超过上限
"term: There are more recipients than the limit": 收件人数量超过上限
"term: A recipient is outside the company": 有公司外部的收件人
"term: limit": 上限
"term: inside domains": 内部域名
"term: second approver": 第二审批人
"term: tool with standing approval": 可预先批准的工具
"term: arguments that may vary": 允许变化的参数
"term: times a day": 每天次数
"term: max amount": 金额上限
"term: ends at": 到期时间
"term: revoked at": 撤销时间
"term: Feishu": 飞书
"term: DingTalk": 钉钉
"term: WeCom": 企业微信
"term: shared with everyone": 共享给所有人
"term: people": 人员
"term: location": 位置
"term: sync every (minutes)": 同步间隔（分钟）
"term: Waiting": 等待中
"term: Syncing": 同步中
"term: Synced": 已同步
"term: last synced": 上次同步时间
"term: next sync": 下次同步时间
"term: document": 文档
"term: earlier version": 早先的版本
"term: origin": 出处
"term: dated": 文档日期
"term: size": 大小
"term: published": 已发布
"term: Indexing": 正在索引
"term: Ready": 可搜索
"term: search inspector": 搜索诊断
"term: glossary entry": 术语
"term: names": 名称
"term: inference request": 推理请求
"term: bytes": 字节数
"term: requires second factor": 要求两步验证
"term: labels": 权限标签
"term: manager": 主管
"term: full name": 姓名
"term: time zone": 时区
"term: admin of": 管理的部门
"term: may hand out": 可分配的角色
"term: sensitive fields": 敏感字段
"term: personal fields": 个人信息字段
"term: domain grant": 数据域授权
"term: domain": 数据域
"term: scope": 范围
"term: All rows": 全部记录
"term: Rows of the person's region": 本人所在区域的记录
"term: Rows of the person's department and those below it": 本部门及下级部门的记录
"term: Rows that the person owns": 本人名下的记录
"term: field policy": 字段策略
"term: field": 字段
"term: access": 可见程度
"term: Show": 显示
"term: Show only the last four characters": 只显示后四位
"term: pilot": 试点
"term: tool groups": 工具组
"term: money a month": 每月费用上限
"term: tokens a month": 每月 token 上限
"term: members": 成员
"term: API token": API 令牌
"term: scopes": 权限范围
"term: has the approve scope": 可批准确认卡片
"term: sign-in policy": 登录策略
"term: passwords for administrators only": 仅管理员可用密码登录
"term: second factor for administrators": 管理员须两步验证
"term: single sign-on provider": 单点登录服务
"term: issuer": 签发方
"term: client ID": 客户端 ID
"term: username claim": 用户名声明
"term: groups claim": 用户组声明
"term: group mapping": 用户组映射
"term: provider": 单点登录服务
"term: linked identity": 关联身份
"term: subject": 主体标识
"term: event": 事件
"term: at": 时间
"term: actor": 操作人
"term: action": 操作
"term: target": 对象
"term: seal": 封印

# Help texts and messages of models, connections and sources
Its owner is who asks.: 以其所有者的身份提问。
Words that the right passage holds, exactly as written.: 正确段落中包含的文字，须与原文完全一致。
Words or figures, one on each line.: 文字或数字，每行一个。
What the result should have been.: 正确的结果应该是什么。
Counted from their last activity. Their calls, results and files go with them. Left empty, they are kept for ever.: 从最后一次活动算起。相关的调用、结果和文件会一并删除。留空则永久保留。
Who did what, and when, stays in the chain. Left empty, they are kept for ever.: 谁在何时做了什么仍会留在审计链中。留空则永久保留。
The profile that `carry` belongs to.: 此步骤所用的模型配置。
It makes the tool start_NAME. Give the label chains.NAME to those who may send such a request.: 会生成工具 start_NAME。请把权限标签 chains.NAME 授予可以提交此类申请的人。
Use small letters, digits and underscores.: 请使用小写字母、数字和下划线。
For the model, as in “someone needs goods bought in”.: 写给模型看，如“有人需要采购物品”。
Other words for it, in any language, with commas.: 它的其他叫法，语言不限，用逗号分隔。
What the requester fills in, in YAML, like a playbook's inputs.: 申请人要填写的内容，使用 YAML，写法与工作流的输入项相同。
Steps of one stage are open at the same time.: 同一阶段的步骤同时进行。
"Left empty: the requester's manager.": 留空则为申请人的主管。
Run with the rights of whoever accepts the step.: 以受理该步骤的人的权限运行。
"In YAML. They may use the fields, {{ request }}, {{ requester }} and ids like {{ stage_1 }}.": "使用 YAML。可以引用各字段、{{ request }}、{{ requester }}，以及 {{ stage_1 }} 这样的编号。"
None while it is paused.: 暂停期间为空。
That of the call which made it.: 与创建它的调用编号相同。
In a row.: 连续失败的次数。
Such as https://api.openai.com/v1 or http://localhost:11434/v1.: 如 https://api.openai.com/v1 或 http://localhost:11434/v1。
Enter an http or https address without a login.: 请输入不含登录信息的 http 或 https 地址。
Left empty, the only one that the server has.: 留空则使用服务器上唯一的模型。
Left empty, Responses for OpenAI and Chat for others.: 留空时，OpenAI 使用 Responses，其他使用 Chat。
For everyone whose department has none.: 用于所在部门没有指定模型的所有人。
Asked when this one fails.: 此模型出错时改用。
Across all workers. Further tasks wait. 0 means no limit.: 所有工作进程合计，超出的任务会排队。0 表示不限。
In tokens. Keep it below the model's context length, with room for the answer.: 以 token 计。应小于模型的上下文长度，并为回答留出余量。
Added to each request, as JSON.: 附加到每个请求中，使用 JSON。
It serves these and those below them.: 用于这些部门及其下级部门。
Another profile is already the default.: 已有另一个模型配置是默认的。
Such as “pay, tax, 工资”. Left empty, everything else.: 如“薪资, 个税, 工资”。留空则适用于其他所有情况。
Such as “Ask HR at extension 210.”: 如“请拨分机 210 咨询人事部”。
The coordinator chooses by this.: 协调者据此选择专员。
Each write still waits for a card.: 每个写操作仍需确认。
Left empty, all that the employee may read.: 留空则为该员工有权阅读的全部文档集。
What one row is, in business words.: 用业务语言说明一行代表什么。
People see the rows that their roles grant in it.: 员工能看到其角色在该数据域中获准查看的记录。
A column that joins a parent table. A row is seen if its parent is.: 关联到父表的列。能看到父记录，就能看到此记录。
Everyone who may query this database sees every row.: 凡能查询此数据库的人都能看到全部记录。
As table.column.: 格式为“表名.列名”。
Hidden from every role without a field policy.: 对没有字段策略的角色一律隐藏。
Masked for the model provider.: 发给模型服务商之前会脱敏。
One word, such as revenue. A query calls it as revenue().: 一个单词，如 revenue。查询中写作 revenue()。
An expression on this table's columns, such as SUM(amount).: 基于此表各列的表达式，如 SUM(amount)。
"After the connection's address, such as /orders/{id}.": "接在连接的地址之后，如 /orders/{id}。"
What the model calls it, such as find_order.: 模型调用它时用的名称，如 find_order。
Use only letters, digits and underscores.: 只能使用字母、数字和下划线。
What employees see.: 员工看到的名称。
"Such as: someone asks where an order is.": 如：有人询问订单到哪里了。
"Such as: change or cancel an order.": 如：修改或取消订单。
How people ask for it, separated by commas.: 员工对它的叫法，用逗号分隔。
Left empty, the connection's name.: 留空则使用连接的名称。
A write needs a card each time. Choose Read only if it changes nothing.: 写操作每次都需要确认。只有不做任何更改时才选“读操作”。
A write whose answer was lost is then sent again.: 这样，写操作的响应丢失时会重新发送。
Left empty, it gets one of its own.: 留空则自动生成专用的标签。
Such as sales.: 如 sales。
Hidden from roles without a field policy.: 对没有字段策略的角色隐藏。
The model gets placeholders for their values.: 模型只会拿到这些值的占位符。
An object with such a key is a row, and is shown only where the domain's grants allow.: 带有此类键的对象视为一条记录，只在数据域授权允许时显示。
The same, for a department's name.: 同上，值为部门名称。
The same, for a WorkMate username.: 同上，值为 WorkMate 用户名。
Use letters, digits and _ . -: 请使用字母、数字和 _ . -
Separated by commas.: 用逗号分隔。
The task that proposed it.: 提议此调用的任务。
Switched off, it is offered to nobody.: 关闭后，任何人都不能使用。
The name that its tools declare, such as `tickets`.: 其工具声明的系统名称，如 `tickets`。
As employees would say it.: 按员工的习惯叫法填写。
Helps the model to choose among several.: 有多个连接时，帮助模型做出选择。
Calls then act as that person, once they have connected.: 员工连接自己的账户后，调用会以其本人的身份进行。
"Such as X-API-Key. Left empty: Authorization: Bearer.": "如 X-API-Key。留空则使用 Authorization: Bearer。"
Separated by spaces.: 用空格分隔。
Left empty, everyone who may use its tools can use it.: 留空则凡能使用其工具的人都可以使用。
Employees read it, as in “Refunds above 50,000”.: 员工会看到此名称，如“超过 50,000 的退款”。
"For an imported tool: the one that holds the amount, as in order.total.": 用于导入的工具：表示金额的参数，如 order.total。
The company's mail domains. Left empty, that of the person's own address.: 公司的邮件域名。留空则使用本人邮箱的域名。
Someone else with this role must approve too. Left empty, the call is forbidden.: 还须由拥有此角色的另一个人批准。留空则禁止该调用。
Its content, such as text, separated by commas. All others, and the recipients, stay as approved.: 内容类的参数（如 text），用逗号分隔。其他参数和收件人须与批准时一致。
Each includes the departments below it.: 每个部门都包含其下级部门。
Where it was read from. A newer file from there replaces it.: 读取它的位置。同一位置有更新的文件时会替换它。
When its source last changed it, or else when it was uploaded.: 来源最后一次修改它的时间，否则为上传时间。
Joined by equals signs, as in 发货单 = delivery note = DN.: 用等号连接，如：发货单 = delivery note = DN。
Its holders need an authenticator app, from their next sign-in on.: 拥有此角色的人从下次登录起需要使用身份验证器。
As business systems spell it. Left empty, the parent's region applies.: 按业务系统中的写法填写。留空则沿用上级部门的区域。
Held by everyone in this department and below it.: 此部门及下级部门的所有人都拥有这些角色。
Left empty, the server's applies.: 留空则使用服务器的设置。
Left empty, the browser's applies.: 留空则跟随浏览器。
Manages the people and sub-departments of this department.: 管理此部门的人员和下级部门。
With those below it. Left empty, the whole company.: 包含下级部门。留空则为全公司。
"Shadow: members' writes are only previewed. Pilot: members work for real. Live: so does the whole department. Paused: nobody in it can work.": 影子：成员的写操作只预览。试点：成员正式使用。正式：整个部门正式使用。已暂停：其中所有人都无法使用。
At the prices of the model profiles. Left empty, there is no limit.: 按模型配置中的价格计算。留空则不限。
Input and output. Left empty, there is no limit.: 输入与输出合计。留空则不限。
Left empty, the whole department.: 留空则为整个部门。
That department already has a pilot.: 该部门已有试点。
Everyone else, department admins included, must use single sign-on.: 其他所有人（包括部门管理员）都必须使用单点登录。
Administrators and department admins need an authenticator app. Roles can ask too.: 管理员和部门管理员需要使用身份验证器。角色也可以单独要求。
Shown on the sign-in page.: 显示在登录页面上。
Exactly as the provider spells it. There, register /sign-in/returned/ as the redirect address.: 须与服务方的写法完全一致。请在服务方把 /sign-in/returned/ 登记为回调地址。
Names a new account, and with it the rows that it owns. Choose one that people cannot edit.: 用作新账户的用户名，也决定其名下的记录。请选择员工无法自行修改的声明。
Read from the ID token.: 从 ID 令牌中读取。
A refused sign-in shows it in the audit trail.: 登录被拒绝时，可以在审计记录中看到它。
A keyed hash of this event and the seal before it.: 由此事件和上一个封印算出的带密钥哈希。
The compressed body.: 压缩后的请求体。
Use their tools from an MCP client, whose model then gets the masked results: 在 MCP 客户端中使用自己的工具，客户端的模型会得到脱敏后的结果
Search and export the audit trail, with its data: 搜索和导出审计记录及其数据
Create collections: 创建文档集
Review other people's conversations and traces, with their data: 查看其他人的对话、追踪记录及其数据
"Only for a server without CalDAV scheduling, such as Radicale: where to ask for a colleague's busy times, as in {address}/calendar/. {user} is the part of the address before the @.": "仅用于不支持 CalDAV 日程安排的服务器（如 Radicale）：查询同事忙闲的位置，如 {address}/calendar/。{user} 是邮箱地址中 @ 之前的部分。"
SMTP address: SMTP 地址
smtps://host:465, or smtp://host:587 for STARTTLS. Left empty, mail can only be read.: smtps://host:465，使用 STARTTLS 时为 smtp://host:587。留空则只能读取邮件。
For a signed Feishu or DingTalk bot, enter its secret as the token.: 飞书或钉钉机器人启用了签名时，请把其密钥填为令牌。
"PostgreSQL only: the schema that has the tables.": 仅用于 PostgreSQL：数据表所在的模式。
The database stops a query after this long.: 查询超过此时间后，数据库会将其终止。
Connect only over TLS, to a server with a trusted certificate.: 只通过 TLS 连接证书可信的服务器。
Turns place names into coordinates.: 把地名转换为坐标。
SearXNG must allow the json format. Brave is at https://api.search.brave.com/.: SearXNG 须允许 json 格式。Brave 的地址是 https://api.search.brave.com/。
Inside company: 公司内部系统
It may get company data unasked. Otherwise a read that could carry any gets a card.: 可以不经确认就向它发送公司数据。否则，可能携带公司数据的读操作也需要确认。
Test path: 测试路径
A path that answers a GET only when signed in, such as /me. The test uses it.: 只有登录后才响应 GET 的路径，如 /me。测试连接时会用到。
A path on the server, inside the home's sources folder or one of WORKMATE_SOURCE_FOLDERS.: 服务器上的路径，须位于主目录的 sources 文件夹或 WORKMATE_SOURCE_FOLDERS 之一中。
Web site or sitemap: 网站或站点地图
A page, whose links are followed within its folder, or a sitemap that ends in .xml.: 一个网页（会跟随其所在目录内的链接），或以 .xml 结尾的站点地图。
S3-style storage: S3 兼容存储
An address such as s3://bucket/folder. The secret key is the token.: 形如 s3://bucket/folder 的地址。私有密钥填为令牌。
The server's address. Leave it empty for Amazon S3.: 服务器的地址。使用 Amazon S3 时留空。
Leave it empty for a public bucket.: 公开的存储桶请留空。
Endpoint: 服务地址
Access key: 访问密钥
Records from a system: 业务系统中的记录
A connection's name and a path that lists JSON records, as in tickets:tickets?status=closed.: 连接的名称，加上一个返回 JSON 记录列表的路径，如 tickets:tickets?status=closed。
The data domain whose grants decide who finds each record.: 由该数据域的授权决定谁能搜到每条记录。
Where the list is, if the answer is an object.: 响应是对象时，列表所在的位置。
Counted up from 1 until a page adds nothing.: 从 1 开始递增，直到某一页没有新内容。
List field: 列表字段
Page parameter: 页码参数
Id field: ID 字段
Title field: 标题字段
Text fields: 正文字段
Date field: 日期字段
Region field: 区域字段
Department field: 部门字段
Owner field: 所有者字段

# Rows' names. See WORDED_ROWS in workmate/translation/model_wording.py.
"agents.exchange: Request {id:d}": "请求 {id}"
"agents.route: Everything else": 其他所有情况
"insights.feedback: Feedback on {task}": "对任务 {task} 的反馈"
"insights.retention: Retention": 数据保留
"knowledge.inferencerequest: Request {id:d}": "请求 {id}"
"permissions.apitoken: Token {id:d} of {user}": "{user} 的令牌 {id}"
"permissions.identity: {user} at {issuer}": "{user}（{issuer}）"
"permissions.signinpolicy: Sign-in policy": 登录策略
"tools.call: {tool} for {user}": "{user} 的 {tool}"
"tools.confirmation: Card for {tool} for {user}": "{user} 的 {tool} 确认卡片"
"tools.standingapproval: {tool} for {user}": "{user} 的 {tool}"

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
Rights: 权限
Keywords: 关键词
Vectors: 向量
Fusion: 融合
Reranking: 重排

# Erasing a person
Conversations: 对话
Tasks, with their steps and traces: 任务及其步骤和追踪记录
Tool calls, with their cards and results: 工具调用及其确认卡片和结果
Notices sent or received: 发出或收到的通知
Playbooks, shared ones too: 工作流（含已共享的）
Schedules and watchers: 定时任务和监控提醒
Requests in approval chains: 审批链中的申请
Preferences: 偏好
Connected accounts: 已连接账户
API tokens: API 令牌
Sessions: 登录会话
Private collections: 私有文档集
Documents in those collections: 这些文档集中的文档
Details of audit events: 审计事件的详情
The account is disabled and loses its name, mail address, password, department and roles. Unfinished tasks are cancelled. The username stays in the audit chain, and collections shared with others stay. This cannot be undone.: 该账户会被停用，其姓名、邮箱、密码、部门和角色会被清除，未完成的任务会被取消。用户名仍保留在审计链中，已共享给他人的文档集也会保留。此操作无法撤销。
Another administrator must erase your account.: 你的账户必须由另一位管理员清除。
"{name} is the only administrator. Appoint another first.": "{name} 是唯一的管理员。请先指定另一位管理员。"
"A write by {name} is in flight. Nothing was erased. Try again when it has ended.": "{name} 有一个写操作正在执行，没有清除任何内容。请等它结束后再试。"
It must name its data domain, because its connection has restricted data in several.: 它必须指定数据域，因为其连接在多个数据域中都有受限数据。
'{count:d} skipped.': 跳过 {count} 个。
'{name}: Files of this type are not read.': '{name}：不支持读取此类文件。'
'{name}: It links to a file outside the folder.': '{name}：它链接到文件夹之外的文件。'
'{name}: Links to folders are not followed.': '{name}：不会进入指向文件夹的链接。'
Its person's, when it began.: 任务开始时，发起人所在的部门。
Partly done: 部分完成
