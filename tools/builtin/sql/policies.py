from tools.builtin.sql import stored
from tools.builtin.sql.guard.views import Policy
from tools.plugin import Context


def policy_for(context: Context) -> Policy:
    """What this person may see of the connection's database."""
    return Policy(stored.layer_of(context.link.name), context.rights, context.link)
