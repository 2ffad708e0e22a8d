from django.urls import path

from chat import accounts
from chat.consumer import ConversationConsumer
from chat.sign_in import SignIn, SignOut
from chat.views import chat, forget, own_content_only, preferences, trace
from insights.trail.views import trail

urlpatterns = [
    path("", chat, name="chat"),
    path("c/<uuid:conversation_id>/", chat, name="conversation"),
    path("tasks/<uuid:task_id>/trace/", trace, name="trace"),
    path("audit/", own_content_only(trail), name="audit"),
    path("preferences/", preferences, name="preferences"),
    path("preferences/<uuid:pk>/forget/", forget, name="forget"),
    path("accounts/", own_content_only(accounts.accounts), name="accounts"),
    path("accounts/<int:pk>/", accounts.change, name="account"),
    path("accounts/<int:pk>/sign-in/", accounts.leave, name="account-leave"),
    path("accounts/returned/", accounts.returned, name="account-returned"),
    path("sign-in/", own_content_only(SignIn.as_view()), name="sign-in"),
    path("sign-out/", SignOut.as_view(), name="sign-out"),
]
socket_patterns = [path("ws/c/<uuid:conversation_id>/", ConversationConsumer.as_asgi())]
