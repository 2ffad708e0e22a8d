"""Which pilot a person is in, and how it limits them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction

from audit.chain import record
from common.translation.messages import Message
from permissions.directory.departments import Tree
from permissions.models import Department, Pilot, User

Stage = Pilot.Stage
NOT_IN_A_PILOT = Message("WorkMate is not open to you yet. It is being introduced one department at a time.")
PAUSED = Message("An administrator has paused WorkMate for your department.")


@dataclass(frozen=True)
class Membership:
    """The default is that of someone outside every pilot."""

    pilot_id: int | None = None
    stage: str = ""
    tool_groups: Sequence[str] = ()  # Empty for all, as with collections.
    collections: Sequence[str] = ()

    @property
    def refusal(self) -> str:
        """Why the person cannot work, if they cannot."""
        return {"": NOT_IN_A_PILOT, Stage.PAUSED: PAUSED}.get(self.stage, "")

    def includes_group(self, group: str) -> bool:
        return not self.refusal and (not self.tool_groups or group in self.tool_groups)


# Administrators need to try things before there is any pilot.
ADMINISTRATOR_MEMBERSHIP = Membership(stage=Stage.LIVE)


def applicable_pilot(line: Iterable[int], pilots: Mapping[int | None, tuple[Membership, bool]]) -> Membership | None:
    """The pilot that applies to a person, from their department upwards.

    `pilots` maps a department to its pilot and to whether that lists the person. A paused pilot anywhere above wins.
    """
    above = [pilots[department] for department in (*line, None) if department in pilots]
    paused = (pilot for pilot, _ in above if pilot.stage == Stage.PAUSED)
    admitting = (pilot for pilot, is_listed in above if is_listed or pilot.stage == Stage.LIVE)
    return next(paused, None) or next(admitting, None)


def memberships(tree: Tree) -> dict[int, tuple[int | None, Membership]]:
    """For each active person in a pilot, their department and that pilot."""
    pilots = {one.department_id: one for one in Pilot.objects.order_by()}
    listed = set(Pilot.members.through.objects.values_list("pilot", "user"))
    found: dict[int, tuple[int | None, Membership]] = {}
    for user, department in User.objects.filter(is_active=True).order_by().values_list("pk", "department"):
        line = tree.lineage(department)
        above = {
            place: (Membership(one.pk, one.stage), not one.keeps_to_members or (one.pk, user) in listed)
            for place in (*line, None)
            if (one := pilots.get(place))
        }
        if membership := applicable_pilot(line, above):
            found[user] = department, membership
    return found


@transaction.atomic
def pause(department_id: int | None, *, acting_user: User) -> None:
    """A department without a pilot of its own gets one for as long as the pause lasts."""
    pilots = Pilot.objects.select_for_update(of=["self"])
    pilot, is_new = pilots.get_or_create(
        department=Department.objects.get(pk=department_id) if department_id else None, defaults={"stage": Stage.PAUSED}
    )
    if is_new or pilot.stage != Stage.PAUSED:
        pilot.stage, pilot.resumes_as = Stage.PAUSED, "" if is_new else pilot.stage
        pilot.save()
        record("pilot.pause", f"pilot:{pilot.pk}", {"department": pilot.department_id}, actor=acting_user)


@transaction.atomic
def resume(department_id: int | None, *, acting_user: User) -> None:
    paused = Pilot.objects.select_for_update(of=["self"]).filter(department=department_id, stage=Stage.PAUSED)
    if pilot := paused.first():
        details = {"department": department_id, "stage": pilot.resumes_as}
        if pilot.resumes_as:
            paused.update(stage=pilot.resumes_as)
        else:
            paused.delete()
        record("pilot.resume", f"pilot:{pilot.pk}", details, actor=acting_user)
