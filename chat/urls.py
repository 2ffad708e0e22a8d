from django.urls import path

from chat.pages import conversation, knowledge
from chat.pages.auth import second_factor, single_sign_on
from chat.pages.auth.sign_in import SignIn, SignOut
from chat.pages.auth.welcome import Welcome
from chat.pages.automation import playbooks, requests, schedules
from chat.pages.export import export
from chat.pages.inbox import inbox
from chat.pages.profile import accounts, security, settings
from chat.pages.sources import source
from chat.pages.trace import trace
from chat.sockets.conversation import ConversationSocket
from chat.sockets.inbox import InboxSocket
from insights.trail.views import trail

urlpatterns = [
    path("", conversation.chat, name="chat"),
    path("c/<uuid:conversation_id>/", conversation.chat, name="conversation"),
    path("c/<uuid:conversation_id>/export/", export),
    path("conversations/", conversation.conversations),
    path("commands/", conversation.commands),
    path("tasks/<uuid:task_id>/earlier/", conversation.earlier, name="earlier"),
    path("tasks/<uuid:task_id>/sources/<int:number>/", source, name="source"),
    path("tasks/<uuid:task_id>/trace/", trace, name="trace"),
    path("inbox/", inbox, name="inbox"),
    path("knowledge/", knowledge.collections, name="knowledge"),
    path("knowledge/<uuid:pk>/", knowledge.collection, name="collection"),
    path("documents/<uuid:pk>/", knowledge.document, name="document"),
    path("playbooks/", playbooks.playbooks, name="playbooks"),
    path("playbooks/new/", playbooks.edit, name="new-playbook"),
    path("playbooks/<uuid:pk>/", playbooks.playbook),
    path("playbooks/<uuid:pk>/edit/", playbooks.edit, name="edit-playbook"),
    path("playbooks/<uuid:pk>/export/", playbooks.export, name="export-playbook"),
    path("schedules/", schedules.schedules, name="schedules"),
    path("requests/", requests.requests, name="requests"),
    path("requests/<int:pk>/", requests.one_request),
    path("audit/", trail, name="audit"),
    path("settings/", settings.general, name="settings"),
    path("preferences/", settings.preferences, name="preferences"),
    path("preferences/<uuid:pk>/forget/", settings.delete_preference, name="forget"),
    path("accounts/", accounts.accounts, name="accounts"),
    path("accounts/<int:pk>/", accounts.change, name="account"),
    path("accounts/<int:pk>/sign-in/", accounts.start_oauth, name="account-leave"),
    path("accounts/returned/", accounts.oauth_callback, name="account-returned"),
    path("sign-in/", SignIn.as_view(), name="sign-in"),
    path("welcome/<uidb64>/<token>/", Welcome.as_view(), name="welcome"),
    path("sign-in/code/", second_factor.challenge, name="sign-in-code"),
    path("sign-in/with/<int:pk>/", single_sign_on.start, name="sign-in-leave"),
    path("sign-in/returned/", single_sign_on.callback, name="sign-in-returned"),
    path("security/", security.overview, name="security"),
    path("security/password/", security.password, name="password"),
    path("security/second-factor/", second_factor.manage, name="second-factor"),
    path("security/tokens/<int:pk>/revoke/", security.revoke, name="revoke-token"),
    path("sign-out/", SignOut.as_view(), name="sign-out"),
]
socket_patterns = [
    path("ws/c/<uuid:conversation_id>/", ConversationSocket.as_asgi()),
    path("ws/new/<uuid:key>/", ConversationSocket.as_asgi()),
    path("ws/inbox/", InboxSocket.as_asgi()),
]
