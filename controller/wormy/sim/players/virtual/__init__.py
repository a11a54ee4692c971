"""The players at the page's virtual table.

People send `gestures`, and `robots` make the same ones. A `hand` carries them out: it knows where
every worm is, and moves only the hardware. It refuses a foul that the referee could not see, as
the other players would. A foul that the table can prove is let through, to be corrected.
"""
