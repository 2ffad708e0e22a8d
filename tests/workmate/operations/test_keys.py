import time

import pytest

from audit.chain import record
from audit.checkpoints import new_checkpoint, read_checkpoints
from audit.verifying import BrokenChain, verify
from permissions.sign_in import second_factor
from tools.models import Connection
from workmate.home import Home
from workmate.operations import keys


@pytest.fixture
def copied_keys(db, settings, tmp_path):
    settings.HOME = Home(tmp_path)
    for name, setting in keys.SETTINGS.items():
        settings.HOME.set_keys(name, getattr(settings, setting))
        setattr(settings, setting, getattr(settings, setting))  # So that it is put back.


def test_after_a_rotation_all_that_was_stored_still_works_and_the_old_keys_open_nothing(
    copied_keys, settings, make_user
):
    user, secret = make_user(), second_factor.new_key()
    code = second_factor.totp(secret).generate(time.time()).decode()
    recovery = second_factor.enrol(secret, code, acting_user=user)
    token, checkpoint = Connection.objects.get(name="tickets").token, new_checkpoint()
    old_credentials, old_audit = settings.CREDENTIALS_KEYS, settings.AUDIT_KEYS

    keys.rotate()
    second_factor.use_code(recovery[0], acting_user=user)
    assert Connection.objects.get(name="tickets").token == token
    assert verify(read_checkpoints([checkpoint])).events
    assert settings.HOME.keys("credentials") == settings.CREDENTIALS_KEYS != old_credentials

    settings.CREDENTIALS_KEYS = old_credentials
    assert not keys.can_read_credentials()
    present, settings.AUDIT_KEYS = settings.AUDIT_KEYS, old_audit
    record("forged", "with:the old key", {}, actor=None)
    settings.AUDIT_KEYS = present
    with pytest.raises(BrokenChain, match="another key"):
        verify()


def test_a_chain_that_was_cut_back_to_before_a_rotation_is_broken(db, settings):
    settings.AUDIT_KEYS = ["newer", *settings.AUDIT_KEYS]
    with pytest.raises(BrokenChain, match="cut off"):
        verify()
