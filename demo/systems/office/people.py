from demo.company import PEOPLE, email_of

NAMES = {email_of(username): name for username, name, *_ in PEOPLE}
