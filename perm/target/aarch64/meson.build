# The sources of this target's back ends.
