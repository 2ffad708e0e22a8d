from datetime import date, timedelta

from demo.company import DEPARTMENT_OF
from demo.systems.database import Database, insert
from demo.systems.weeks import monday_of

TABLES = """
CREATE SEQUENCE IF NOT EXISTS ticket_numbers START 100001;
CREATE TABLE IF NOT EXISTS tickets (
    id text PRIMARY KEY DEFAULT 'TK-' || nextval('ticket_numbers'), title text NOT NULL, description text NOT NULL,
    status text NOT NULL DEFAULT 'open', requester text NOT NULL, department text NOT NULL,
    opened_on date NOT NULL, resolution text
);
CREATE TABLE IF NOT EXISTS ticket_comments (
    number serial PRIMARY KEY, ticket_id text NOT NULL REFERENCES tickets, author text NOT NULL, text text NOT NULL
);
"""
# Requester, title and description, oldest first.
EARLIER = [
    ("east", "打印机无法双面打印", "三楼打印机选择双面后仍然单面输出。"),
    ("south", "Access to the price list folder", "I need read access for my quotes."),
    ("north", "邮箱容量已满", "无法接收带附件的邮件。"),
    ("finance", "Bank token is not recognised", "The USB token shows no light on the new dock."),
    ("west", "Phone does not sync its calendar", "New meetings appear only on the computer."),
    ("support", "Headset microphone crackles", "Callers hear noise after ten minutes."),
    ("director", "Shared drive is slow", "Large presentations take minutes to open."),
    ("east", "客户系统登录超时", "每隔五分钟就需要重新登录。"),
    ("finance", "VPN drops every hour", "The connection closes about once an hour at home."),
    ("south", "Quote template shows the old logo", "The footer of exported quotes is out of date."),
    ("admin", "Server room sensor needs a battery", "The temperature sensor reports 8% charge."),
    ("north", "会议室投影仪偏色", "二楼会议室的画面整体偏绿。"),
    ("director", "Meeting room screen flickers", "It flickers when a cable is connected."),
    ("west", "Label printer skips labels", "Every third label comes out blank."),
    ("support", "Badge does not open the side door", "It works at the main entrance only."),
    ("finance", "发票扫描件不清晰", "扫描仪输出的图片有黑色条纹。"),
    ("east", "展会需要借用显示器", "下月展会需要两台显示器，借用三天。"),
]
THIS_WEEK = [
    ("south", "Account locked after travel", "Sign-in failed five times at the hotel."),
    ("finance", "Payments time out", "Customers report that card payments failed in the afternoon."),
    ("north", "无线网络频繁断开", "仓库办公室的无线网络每天断开多次。"),
    ("support", "Call recordings are missing", "The phone system lists calls but plays nothing."),
    ("east", "订单导出乱码", "导出的表格中客户名称显示为问号。"),
    ("west", "Second monitor is not detected", "It stopped working after the update."),
    ("director", "Video calls have an echo", "It happens only in the large meeting room."),
    ("intern", "Desk phone has no extension", "The display says that it is not registered."),
]
RESOLUTIONS = {
    "打印机无法双面打印": "在打印机驱动的设备选项中启用双面单元后恢复正常。",
    "Access to the price list folder": "The sales director approved it, and IT added the account to the pricing group.",
    "邮箱容量已满": "已开启自动归档，并清空已删除邮件。",
    "Bank token is not recognised": "Updating the dock's firmware fixed it.",
    "Phone does not sync its calendar": "The account was removed from the phone and added again.",
    "Headset microphone crackles": "The cable was worn, and IT issued another headset.",
    "客户系统登录超时": "浏览器拦截了会话 Cookie，加入信任站点后恢复。",
    "Account locked after travel": "The lock was lifted after an identity check by phone.",
    "Call recordings are missing": "The recording disk was full and has been extended.",
}
IN_PROGRESS = {
    "VPN drops every hour": "Trying a longer session time on the gateway.",
    "会议室投影仪偏色": "已订购新的灯泡。",
    "Payments time out": "The payments service's logs are being read.",
    "订单导出乱码": "已复现，正在修改导出编码。",
}


def fill(database: Database, today: date) -> None:
    monday = monday_of(today)
    days = [monday - timedelta(2 * number) for number in range(len(EARLIER), 0, -1)]
    days += [monday + timedelta(number * (today.weekday() + 1) // len(THIS_WEEK)) for number in range(len(THIS_WEEK))]
    for day, (requester, title, description) in zip(days, EARLIER + THIS_WEEK, strict=True):
        status = "closed" if title in RESOLUTIONS else "in_progress" if title in IN_PROGRESS else "open"
        ticket = {"title": title, "description": description, "status": status, "resolution": RESOLUTIONS.get(title)}
        opened = {"requester": requester, "department": DEPARTMENT_OF[requester], "opened_on": day}
        ticket_id = insert(database, "tickets", ticket | opened)["id"]
        if comment := (RESOLUTIONS | IN_PROGRESS).get(title):
            insert(database, "ticket_comments", {"ticket_id": ticket_id, "author": "support", "text": comment})
