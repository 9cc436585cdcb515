from .builders import check_builder as check_builder
from .checking import check_model as check_model
from .exercises import check as check
from .reports import BuilderCheck as BuilderCheck
from .reports import ModelCheck as ModelCheck
