name: Yesterday's sales
description: Posts a day's sales, and the last 30 days' by region, to a group chat.
inputs:
- {name: day, type: date, default: yesterday}
- {name: group, type: choice, choices: [Management, Sales team], default: Management}
steps:
- id: sales
  tool: get_sales_report
  arguments: {from_date: "{{ day }}", to_date: "{{ day }}"}
- id: lately
  tool: get_sales_report
  arguments: {from_date: "{{ today-30 }}", to_date: "{{ yesterday }}"}
- id: post
  tool: post_to_group
  arguments:
    group: "{{ group }}"
    text: |-
      Sales in CNY on {{ day }}: {{ sales.total_amount }}
      In the last 30 days: {{ lately.total_amount }}
      {{ lately.rows }}
