# Pydantic's complaints about arguments. It has no translations of its own.
Field required: 此项必填
Extra inputs are not permitted: 不允许多余的内容
Input should be a valid string: 请填写文本
Input should be a valid integer: 请填写整数
Input should be a valid integer, unable to parse string as an integer: 请填写整数
Input should be a valid integer, got a number with a fractional part: 请填写整数，不能带小数
Input should be a valid number: 请填写数字
Input should be a valid number, unable to parse string as a number: 请填写数字
Input should be a finite number: 请填写有限的数字
Input should be a valid boolean: 请填写“是”或“否”
Input should be a valid boolean, unable to interpret input: 请填写“是”或“否”
Input should be a valid list: 请填写列表
Input should be a valid date: 请填写有效的日期
Input should be a valid datetime: 请填写有效的日期和时间
Input should be a valid time: 请填写有效的时间
"Input should be in a valid time format, {detail}": "请填写有效的时间（{detail}）"
"Input should be greater than {limit}": "必须大于 {limit}"
"Input should be greater than or equal to {limit}": "不能小于 {limit}"
"Input should be less than {limit}": "必须小于 {limit}"
"Input should be less than or equal to {limit}": "不能大于 {limit}"
"Input should be a multiple of {step}": "必须是 {step} 的倍数"
String should have at least 1 character: 不能为空
"String should have at least {count} characters": "至少需要 {count} 个字符"
"String should have at most {count} characters": "最多 {count} 个字符"
"String should match pattern {pattern}": "必须符合格式 {pattern}"
"List should have at least {count} item after validation, not {given}": "至少需要 {count} 项，当前为 {given} 项"
"List should have at least {count} items after validation, not {given}": "至少需要 {count} 项，当前为 {given} 项"
"List should have at most {count} items after validation, not {given}": "最多 {count} 项，当前为 {given} 项"
