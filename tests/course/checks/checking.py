from revsite.course.checks.arithmetic import check_page
from revsite.course.model import Maths, Page, Prose


def faults(tex):
    return check_page(Page("a.md", "A", (Prose((Maths((tex,), True, 1),)),)))
