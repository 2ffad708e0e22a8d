"""What each inbox holds at first, oldest first."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from email.message import EmailMessage
from email.utils import formataddr, make_msgid

from demo.company import DOMAIN, ZONE
from demo.systems.office.people import NAMES

MAINTENANCE = """<h1>Network maintenance</h1>
<p>The office network will be down on <b>Saturday from 08:00 to 12:00</b>.</p>
<ul><li>Save your work on Friday evening.</li><li>Mail stays available on your phone.</li></ul>"""
EXPENSES = "各位同事：\n\n本月的报销单请在25日下班前提交，逾期顺延到下个月。费用类别见附件。\n\n财务部"
CATEGORIES = "类别,所需凭证\n交通,行程单\n住宿,发票和水单\n餐饮,发票\n"
DELIVERY = "您好：\n\n我们实验室计划下月扩建，想再订两台离心机。请问交货期大约多久？能否上门安装？\n\n顾雨桐\n青禾检测"
RETURN = """Hello,

One of the three balances that you delivered last week is a model we no longer need. It is unopened.
Can we return it, and how long would the refund take?

Kind regards,
Freya Dunmore
Thames Bio"""


def letters_to(address: str) -> Iterator[tuple[datetime, EmailMessage]]:
    def letter(hours_ago: int, sender: tuple[str, str], subject: str, body: str, kind: str = "plain") -> EmailMessage:
        message = EmailMessage()
        message["From"], message["To"] = formataddr(sender), formataddr((NAMES[address], address))
        message["Subject"], message["Date"] = subject, datetime.now(ZONE) - timedelta(hours=hours_ago)
        message["Message-ID"] = make_msgid(domain=sender[1].partition("@")[2])
        message.set_content(body, subtype=kind)
        return message

    expenses = letter(27, (NAMES[f"finance@{DOMAIN}"], f"finance@{DOMAIN}"), "本月报销截止时间", EXPENSES)
    expenses.add_attachment(CATEGORIES, subtype="csv", filename="费用类别.csv")
    for message in (
        letter(50, (NAMES[f"admin@{DOMAIN}"], f"admin@{DOMAIN}"), "Network maintenance", MAINTENANCE, "html"),
        expenses,
        letter(5, ("顾雨桐", "yutong.gu@qinghe-lab.example"), "咨询离心机交货期", DELIVERY),
        letter(2, ("Freya Dunmore", "freya.dunmore@thamesbio.example"), "Can we return an unopened balance?", RETURN),
    ):
        yield message["Date"].datetime, message
