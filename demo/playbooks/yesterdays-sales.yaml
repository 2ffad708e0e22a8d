name: Yesterday's sales
description: Posts a day's sales by region to a group chat.
inputs:
- {name: day, type: date, default: yesterday}
- {name: group, type: choice, choices: [Management, Sales team], default: Management}
steps:
- id: sales
  tool: get_sales_report
  arguments: {from_date: "{{ day }}", to_date: "{{ day }}"}
- id: post
  when: [sales.rows]
  tool: post_to_group
  arguments:
    group: "{{ group }}"
    text: |-
      Sales on {{ day }}: CNY {{ sales.total_amount }}
      {{ sales.rows }}
- id: quiet_day
  when: [not sales.rows]
  tool: post_to_group
  arguments: {group: "{{ group }}", text: "No orders were placed on {{ day }}."}
