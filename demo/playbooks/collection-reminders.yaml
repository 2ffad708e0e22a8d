name: Collection reminders
description: Reminds the manager of each region that is below its collection target.
inputs:
- {name: quarter_of, type: date, default: last_quarter_end, description: Any day in the quarter}
steps:
- id: report
  tool: get_collection_report
  arguments: {quarter_of: "{{ quarter_of }}"}
- id: remind
  for_each: report.regions
  only_if: [item.below_target]
  tool: notify_colleague
  arguments:
    colleague: "{{ item.manager_email }}"
    text: "{{ item.region }} has collected {{ item.rate_percent }}%, against a target of {{ item.target_percent }}%."
answer: "Reminders sent: {{ remind.count }}."
