# The sources of this primitive.
