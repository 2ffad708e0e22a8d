from django.urls import path

from chat import accounts, second_factor, security, single_sign_on
from chat.consumer import ConversationConsumer
from chat.sign_in import SignIn, SignOut
from chat.views import chat, forget, preferences, trace
from insights.trail.views import trail

urlpatterns = [
    path("", chat, name="chat"),
    path("c/<uuid:conversation_id>/", chat, name="conversation"),
    path("tasks/<uuid:task_id>/trace/", trace, name="trace"),
    path("audit/", trail, name="audit"),
    path("preferences/", preferences, name="preferences"),
    path("preferences/<uuid:pk>/forget/", forget, name="forget"),
    path("accounts/", accounts.accounts, name="accounts"),
    path("accounts/<int:pk>/", accounts.change, name="account"),
    path("accounts/<int:pk>/sign-in/", accounts.leave, name="account-leave"),
    path("accounts/returned/", accounts.returned, name="account-returned"),
    path("sign-in/", SignIn.as_view(), name="sign-in"),
    path("sign-in/code/", second_factor.challenge, name="sign-in-code"),
    path("sign-in/with/<int:pk>/", single_sign_on.leave, name="sign-in-leave"),
    path("sign-in/returned/", single_sign_on.returned, name="sign-in-returned"),
    path("security/", security.overview, name="security"),
    path("security/password/", security.password, name="password"),
    path("security/second-factor/", second_factor.manage, name="second-factor"),
    path("security/tokens/<int:pk>/revoke/", security.revoke, name="revoke-token"),
    path("sign-out/", SignOut.as_view(), name="sign-out"),
]
socket_patterns = [path("ws/c/<uuid:conversation_id>/", ConversationConsumer.as_asgi())]
