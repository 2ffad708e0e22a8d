# Labels of arguments and of fields in results and cards
Accepted: 已接收
Add attendees: 添加参与人
Admin1: 省或州
After: 变更后
Already refunded: 已退款金额
Amount: 金额
Answers: 所回复的邮件
Approval ID: 审批编号
Approved: 已批准
Approver: 审批人
Approvers: 审批人
Arrived: 收到时间
As of: 截至日期
At: 时间
Attachments: 附件
Attendees: 参与人
Author: 作者
Average: 平均值
Bcc: 密送
Below target: 低于目标
Body: 正文
Carrier: 承运商
Category: 类别
Cc: 抄送
Chance of rain percent: 降水概率（%）
Clear: 清空
Code: 代码
Colleague: 同事
Colleague calendar: 同事日历
Colleagues: 同事
Collected: 已回款
Columns: 列
Comment: 留言
Contact: 联系人
Contacts: 联系人
Cost: 成本
Count: 数量
Country: 国家或地区
Counts by level: 各级别数量
Cover: 工作交接人
Currency: 币种
Customer: 客户
Customer ID: 客户编号
Daily: 每日
Database: 数据库
Date: 日期
Date column: 日期列
Date of: 日期类型
Day ends: 下班时间
Day starts: 上班时间
Days: 天数
Decision: 审批决定
Delivered on: 签收日期
Department: 部门
Descending: 降序
Description: 说明
Destination: 目的地
Dialect: SQL 方言
Document: 文档
Domain: 数据域
Draft: 草稿
Due from: 到期日起
Due on: 到期日
Due to: 到期日止
Duration minutes: 时长（分钟）
Eligible: 符合条件
Email: 邮箱
Employee: 员工
End: 结束时间
Ended on: 结束日期
Entitled: 应享天数
Errors: 错误数
Event ID: 日程编号
Events: 事件
Expected close: 预计成交日期
Explanation: 情况说明
Exposed: 已开放
File: 文件
Files: 文件
First day: 开始日期
Folder: 文件夹
Follows: 权限依据
Format: 格式
Free: 空闲时段
Free for: 有空的人
From date: 起始日期
From time: 起始时间
Geocoding address: 地理编码地址
Group: 组别
Group by: 分组依据
Half day: 半天
Heading: 标题
High celsius: 最高气温（℃）
ID: 编号
If none fits: 如果都不合适
Invoices: 发票
Issued on: 开票日期
Item: 物品
Joins: 关联
Kind: 类型
Label column: 标签列
Language: 语言
Last comment: 最新留言
Last day: 结束日期
Last page: 最后一页
Latitude: 纬度
Length: 长度
Level: 级别
Limit: 数量上限
Lines: 明细
Location: 位置
Longitude: 经度
Low celsius: 最低气温（℃）
Mail ID: 邮件编号
Mails: 邮件
Manager: 负责人
Manager email: 负责人邮箱
Managers only: 仅限负责人
Manages: 负责的部门
Margin: 毛利
Max: 最大值
Meanings: 取值含义
Message: 消息
Metrics: 指标
Min: 最小值
Minutes: 分钟
Name: 名称
Needed by: 需求日期
Not checked: 未能查看
Note: 备注
Notes: 备注
Notice: 提示
Open to all: 对所有人开放
Opened on: 创建日期
Opportunities: 商机
Opportunity ID: 商机编号
Options: 选项
Order ID: 订单编号
Order amount: 订单金额
Organizer: 组织者
Outcome: 结果
Outline: 大纲
Outstanding: 未回款
Own folder: 自建文件夹
Owner: 负责人
Page: 页码
Pages: 页
Paid: 已付款
Paid on: 付款日期
Part: 部分
Parts: 各部分
Passages: 段落
Pending: 待审批
Percent: 完成度（%）
Period: 周期
Personal: 个人信息
Phone: 电话
Place: 地点
Placed on: 下单日期
Places: 地点
Precipitation probability max: 最高降水概率
Preference: 偏好
Printed: 打印内容
Product: 产品
Project ID: 项目编号
Purpose: 用途
Quarter of: 所在季度
Query: 查询内容
Quotes: 报价份数
Rate percent: 回款率（%）
Reason: 原因
Recipient: 接收人
Refundable: 可退金额
Refused: 被拒收
Region: 区域
Regions: 区域
Remaining: 剩余
Remove attendees: 移除参与人
Repeat: 重复
Repeat count: 重复次数
Repeat every: 重复间隔
Repeat until: 重复截止日期
Repeats: 重复
Reply all: 回复全部
Reply to: 回复地址
Request ID: 申请编号
Requested on: 申请日期
Requester: 申请人
Requests: 申请
Result: 结果
Results: 结果
Role: 角色
Row count: 行数
Rows: 数据行
Rule: 规则
SQL: SQL 语句
Schema name: 模式名称
Scope: 范围
Search: 搜索
Sender: 发件人
Sender name: 发件人姓名
Sensitive: 敏感信息
Service: 服务
Sheet names: 工作表名称
Shipped on: 发货日期
Showing: 当前显示
Sky: 天气
Smtp address: SMTP 地址
Snippet: 摘要
Sort by: 排序依据
Source: 来源
Source rows: 原始行数
Stage: 阶段
Start: 开始时间
Start character: 起始字符
Start row: 起始行
Start seconds: 起始秒数
Status: 状态
Steps: 步骤
Subject: 主题
Sum: 求和
Summary: 概要
Supplier: 供应商
Table: 表
Tables: 表
Target percent: 目标（%）
Targets: 目标
Temperature 2m max: 最高气温
Temperature 2m min: 最低气温
Text: 内容
Text field: 文本字段
Thread: 邮件会话
Ticket ID: 工单编号
Tickets: 工单
Time: 时间
Time limit seconds: 时限（秒）
Time zone: 时区
Title: 标题
To: 收件人
To date: 截止日期
To time: 截止时间
Tool: 工具
Tools: 工具
Top: 前几行
Total: 总数
Total amount: 总金额
Totals: 合计
Tracking number: 运单号
Type: 类型
URL: 网址
Unresponsive engines: 无响应的搜索引擎
Value: 值
Value columns: 数值列
Verify tls: 验证 TLS 证书
View: 查看范围
Waiting for: 当前审批人
Warning: 注意
Weather code: 天气代码
Week: 周
Weekday: 星期
Weekends: 包含周末
When: 时间
Wind km per hour: 风速（公里/小时）
Wind speed 10m max: 最大风速
Within: 时间范围
Worst hour: 错误最多的小时
Written on: 记录日期
Year: 年份

# An argument's choices
"choice: approve": 批准
"choice: approved": 已批准
"choice: archive": 归档
"choice: at_risk": 有风险
"choice: bar": 柱状图
"choice: cancelled": 已取消
"choice: closed": 已关闭
"choice: customer": 客户
"choice: daily": 每天
"choice: damaged_or_wrong": 运输损坏或发错货
"choice: day": 日
"choice: defective": 有质量问题
"choice: delayed": 已延期
"choice: delivered": 已签收
"choice: description": 说明
"choice: drafts": 草稿箱
"choice: east": 华东
"choice: en": 英语
"choice: entertainment": 招待费
"choice: equipment": 设备
"choice: error": 错误
"choice: expense": 报销
"choice: finished": 已完成
"choice: hotel": 住宿费
"choice: in_progress": 处理中
"choice: inbox": 收件箱
"choice: info": 信息
"choice: international": 境外
"choice: junk": 垃圾邮件
"choice: lead": 线索
"choice: leave": 请假
"choice: line": 折线图
"choice: location": 地点
"choice: lost": 输单
"choice: major_city": 一线城市
"choice: materials": 物料
"choice: meals": 餐费
"choice: mine": 我提交的
"choice: month": 月
"choice: monthly": 每月
"choice: negotiation": 谈判
"choice: north": 华北
"choice: not_yet_due": 未到期
"choice: occurrence": 仅本次
"choice: office_supplies": 办公用品
"choice: on_track": 正常
"choice: open": 待处理
"choice: opened": 已拆封
"choice: orders": 订单
"choice: other": 其他
"choice: other_domestic": 国内其他城市
"choice: overdue": 已逾期
"choice: paid": 已付款
"choice: payments": 支付
"choice: pending": 待处理
"choice: pie": 饼图
"choice: product": 产品
"choice: proposal": 方案报价
"choice: purchase": 采购
"choice: quarter": 季度
"choice: refund": 退款
"choice: region": 区域
"choice: reject": 驳回
"choice: rejected": 已驳回
"choice: requested": 已申请
"choice: sent": 已发送
"choice: series": 整个系列
"choice: services": 服务
"choice: shipped": 已发货
"choice: south": 华南
"choice: transport": 交通费
"choice: trash": 已删除
"choice: unopened": 未拆封
"choice: waiting_for_me": 待我审批
"choice: warehouse": 仓库
"choice: warning": 警告
"choice: web": 网站
"choice: week": 周
"choice: weekdays": 每个工作日
"choice: weekly": 每周
"choice: west": 华西
"choice: won": 赢单
"choice: year": 年
"choice: zh": 中文
Turn: 轮次
Containing: 包含
'choice: message': 消息
'choice: answer': 回答
Cleared fields: 清空的字段
Include past: 包含已过去的
Affects: 影响
Stopped for now: 暂时停用
