"""The findings of both studies: published values, criteria and the tests that judge them."""
