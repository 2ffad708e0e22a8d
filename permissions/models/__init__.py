from permissions.models.domains import DataDomain, DomainGrant, FieldPolicy
from permissions.models.people import Department, Label, Role, User, validate_time_zone
from permissions.models.pilots import Pilot
from permissions.models.sign_in import ApiToken, Attempt, SecondFactor, SignInPolicy
from permissions.models.single_sign_on import GroupMapping, Identity, Provider

__all__ = [
    "ApiToken",
    "Attempt",
    "DataDomain",
    "Department",
    "DomainGrant",
    "FieldPolicy",
    "GroupMapping",
    "Identity",
    "Label",
    "Pilot",
    "Provider",
    "Role",
    "SecondFactor",
    "SignInPolicy",
    "User",
    "validate_time_zone",
]
