"""The demo company's tools, and the worked example of a plugin. Start with `orders.py` and `tickets.py`.

Like any plugin, it imports only `tools.plugin` from WorkMate. `WORKMATE_TOOL_MODULES=demo.tools` loads it in any home.
"""
