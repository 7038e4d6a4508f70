"""Pig's lesson: one turn that is banked, and one that is lost."""

from bot.plugin import Answer, Lesson, LessonStep
from parlour_pig.rules import Move, Options

ROLL, HOLD = Move("roll"), Move("hold")

LESSON = Lesson(
    Options(),
    # The first draw gives the learner the die. Each of the others is one less than the face that it shows.
    draws=[0, 5, 4, 3, 0],
    steps=[
        LessonStep("Race to **100**. Each roll adds to your points at risk.", [Answer("Roll", [(0, ROLL)])]),
        LessonStep("A 6! Roll again: only a **1** loses them.", [Answer("Roll", [(0, ROLL)])]),
        LessonStep(
            "That makes 11. Which button makes them safe?",
            [
                Answer("Roll", why_not="A 1 would lose all 11. **Hold** banks them."),
                Answer("Hold 11", [(0, HOLD), (1, ROLL), (1, ROLL)]),
            ],
        ),
        LessonStep("Banked! The computer rolled a 4 and then a **1**, so it has nothing."),
    ],
)
