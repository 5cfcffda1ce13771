# Mica as others get it, used from outside the checkout. Installing builds libmica.a, so these take turns.
mica_add_python_tests(kit LABELS outside RESOURCE_LOCK build-folder)
set_tests_properties(kit-fetch PROPERTIES RESOURCE_LOCK "" COST 100)
