"""The old place of `diagram.layers`, until its users have moved."""

from ..diagram.layers import Edge as Edge
from ..diagram.layers import diagram as diagram
from ..diagram.layers import live_rows as live_rows
