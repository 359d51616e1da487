# Ács's 247 tasks as they were published, unperturbed, on both encoders. See docs/references.md.
profile: all-tasks
include: [sources/news.yaml, sources/morphology-probes.yaml]
study: probing
languages: [en] # the stage `prepare` needs one, though nothing here reads its text
tasks: {names: []}
