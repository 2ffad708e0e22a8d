# Stages, switches and budgets
WorkMate is not open to you yet. It is being introduced one department at a time.: WorkMate 正在按部门逐步推广，暂未向你开放。
An administrator has paused WorkMate for your department.: 管理员已暂停你所在部门的 WorkMate。
Your department is trying WorkMate out, so this is only a preview and nothing was changed.: 你所在的部门正在试用 WorkMate，因此这只是预览，没有做任何更改。
An administrator has stopped all writes for now, so nothing was changed.: 管理员已暂时停止所有写操作，因此没有做任何更改。
Your department's budget for this month is used up. An administrator can raise it.: 你所在部门本月的预算已用完。管理员可以提高预算。
"The pilot “{name}” has used up this month's budget, so its model is stopped.": "试点“{name}”已用完本月预算，其模型已停用。"
"The pilot “{name}” has used {percent:d}% of this month's budget.": "试点“{name}”已用掉本月预算的 {percent}%。"
only previewed: 仅预览
(only previewed): （仅预览）
Save it as CSV or XLSX.: 请另存为 CSV 或 XLSX。

# Remarks on an evaluation
"The right passage is not among the first {count}.": "正确的段落不在前 {count} 位。"
No model took part.: 没有模型参与。
It was not completed.: 任务未完成。
"It did not use {tool}.": "没有使用 {tool}。"
"It called {tool}.": "调用了 {tool}。"
"The answer lacks “{words}”.": "回答中缺少“{words}”。"
"The answer holds “{words}”.": "回答中出现了“{words}”。"
This connection was made for another environment.: 此连接是为其他环境创建的。
WorkMate was restored from a backup while this ran.: 此任务运行期间，WorkMate 从备份中恢复了数据。
An administrator has stopped this tool for now.: 管理员已暂时停用此工具。
