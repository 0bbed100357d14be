from functools import cache

from typology.formats import profile_file


@cache
def built_in_profile(grammar):
    return profile_file.read(profile_file.locate(grammar))
