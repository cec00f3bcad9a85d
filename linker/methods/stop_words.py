"""English words that say nothing of a subject."""

_LISTED = """
a about above after again against all also am an and any are as at be because been before being below between
both but by can could did do does doing down during each few for from further had has have having he her here
hers him his how i if in into is it its itself just may me more most must my no nor not of off on once only or
other our out over own same shall she should so some such than that the their them then there these they this
those through to too toward towards under until up upon us using very via was we were what when where which
while who whom why will with within without would you your
"""

STOP_WORDS = frozenset(_LISTED.split())
