from insights.models.evaluations import AgentCase, GoldenQuestion, Outcome, Run
from insights.models.feedback import Feedback
from insights.models.figures import Fact, PersonWeek, ToolHour, ToolSymptom
from insights.models.retention import Retention
from insights.models.reviews import Gap, GapTopic, Review

__all__ = [
    "AgentCase",
    "Fact",
    "Feedback",
    "Gap",
    "GapTopic",
    "GoldenQuestion",
    "Outcome",
    "PersonWeek",
    "Retention",
    "Review",
    "Run",
    "ToolHour",
    "ToolSymptom",
]
