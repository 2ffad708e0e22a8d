from celery import shared_task


@shared_task(name="chat.mail")
def mail() -> None:
    from chat.inbox.mail_notices import mail_notices

    mail_notices()
