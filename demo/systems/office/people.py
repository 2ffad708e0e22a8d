from zoneinfo import ZoneInfo

from demo.company import PEOPLE

DOMAIN = "larkspur.example"
ZONE = ZoneInfo("Asia/Shanghai")
NAMES = {f"{username}@{DOMAIN}": name for username, name, *_ in PEOPLE}
