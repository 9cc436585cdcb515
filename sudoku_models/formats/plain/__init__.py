from ..text import writers as writers
