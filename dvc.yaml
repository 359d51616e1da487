# Each stage lists the data, params and source files that it uses, and no others: a test holds
# the source files to its imports. Stages work on all languages and ciphers side by side, because
# DVC runs one stage at a time.
stages:
  check:
    desc: Refuse bad params and changed data before any work
    cmd: python -m stages.start stages.check
    deps: [data, params.yaml, stages/alphabet.py, stages/check.py, stages/ciphers.py,
      stages/errors.py, stages/files.py, stages/hub.py, stages/params/__init__.py,
      stages/params/analyse.py, stages/params/annotate.py, stages/params/cipher.py,
      stages/params/claims.py, stages/params/classical.py, stages/params/compute.py,
      stages/params/data.py, stages/params/evaluation.py, stages/params/launch.py,
      stages/params/prepare.py, stages/params/probing.py, stages/params/train.py,
      stages/receipts.py, stages/runs.py, stages/start.py, stages/validate.py]
    outs:
      - work/checked.json

  prepare:
    desc: Filter, normalise and split the text
    cmd: python -m stages.start stages.prepare.main
    deps: [work/checked.json, data, stages/prepare, stages/alphabet.py, stages/errors.py,
      stages/files.py, stages/lines.py, stages/params/__init__.py, stages/params/prepare.py,
      stages/start.py]
    params: [seed, languages, data.langid, data.text, data.evaluation_text, prepare]
    outs:
      - work/prepare
      - results/prepare.json: {cache: false}

  annotate:
    desc: The twelve properties of each evaluation sentence
    cmd: python -m stages.start stages.annotate.main
    deps: [work/prepare, data/parsers, stages/annotate, stages/alphabet.py, stages/devices.py,
      stages/errors.py, stages/files.py, stages/hub.py, stages/parallel.py,
      stages/params/__init__.py, stages/params/annotate.py, stages/params/compute.py,
      stages/params/data.py, stages/parsers.py, stages/prepared.py, stages/resume.py,
      stages/start.py, stages/web.py]
    params: [languages, compute, data.parsers, annotate]
    outs:
      - work/annotate
      - results/annotate.json: {cache: false}

  train:
    desc: A model for each cipher and language, with eight checkpoints
    cmd: python -m stages.start stages.train.main
    deps: [work/prepare, stages/train, stages/alphabet.py, stages/ciphers.py, stages/devices.py,
      stages/dropout.py, stages/errors.py, stages/files.py, stages/hub.py, stages/launch.py,
      stages/model/checkpoints.py, stages/model/network.py, stages/model/tokens.py,
      stages/parallel.py, stages/params/__init__.py, stages/params/cipher.py,
      stages/params/compute.py, stages/params/launch.py, stages/params/prepare.py,
      stages/params/train.py, stages/prepared.py, stages/resume.py, stages/runs.py, stages/start.py]
    params: [seed, languages, compute, cipher, prepare.cut_at, model, train, experiments]
    outs:
      - work/train
      - results/train.json: {cache: false}
      - results/loss.csv: {cache: false}

  decode:
    desc: Greedy decipherments and their CER at every checkpoint
    cmd: python -m stages.start stages.decode.main
    deps: [work/prepare, work/train, stages/decode, stages/alphabet.py, stages/ciphers.py,
      stages/devices.py, stages/dropout.py, stages/errors.py, stages/files.py, stages/hub.py,
      stages/launch.py, stages/model/checkpoints.py, stages/model/greedy.py,
      stages/model/network.py, stages/model/tokens.py, stages/parallel.py,
      stages/params/__init__.py, stages/params/cipher.py, stages/params/compute.py,
      stages/params/evaluation.py, stages/params/launch.py, stages/params/prepare.py,
      stages/params/train.py, stages/prepared.py, stages/resume.py, stages/runs.py,
      stages/scoring.py, stages/start.py]
    params: [seed, languages, compute, cipher, prepare.cut_at, model, train, experiments,
      evaluation]
    outs:
      - work/decode
      - results/decode.json: {cache: false}
      - results/cer.csv: {cache: false}

  classical:
    desc: Key search and n-gram decoding of the same ciphertexts
    cmd: python -m stages.start stages.classical.main
    deps: [work/prepare, stages/classical, stages/alphabet.py, stages/ciphers.py, stages/errors.py,
      stages/files.py, stages/parallel.py, stages/params/__init__.py, stages/params/cipher.py,
      stages/params/classical.py, stages/params/evaluation.py, stages/params/prepare.py,
      stages/prepared.py, stages/scoring.py, stages/start.py]
    params: [seed, languages, cipher, prepare.cut_at, evaluation, classical]
    outs:
      - work/classical
      - results/classical.json: {cache: false}

  analyse:
    desc: Correlations, predictors, SHAP and the controls
    cmd: python -m stages.start stages.analyse.main
    deps: [work/prepare, work/annotate, work/decode, work/classical, stages/analyse,
      stages/alphabet.py, stages/bootstrap.py, stages/ciphers.py, stages/errors.py, stages/files.py,
      stages/parallel.py, stages/params/__init__.py, stages/params/analyse.py,
      stages/params/cipher.py, stages/params/prepare.py, stages/params/train.py, stages/prepared.py,
      stages/runs.py, stages/scoring.py, stages/start.py]
    params: [seed, languages, cipher.names, prepare.cut_at, model, train, experiments, analyse]
    outs:
      - work/analyse
      - results/analyse.json: {cache: false}
      - results/sentences.parquet: {cache: false}

  trees:
    desc: Dependency trees, gold or parsed
    cmd: python -m stages.start stages.trees.main
    deps: [work/prepare, data, stages/trees, stages/errors.py, stages/files.py, stages/hub.py,
      stages/lines.py, stages/parallel.py, stages/params/__init__.py, stages/params/probing.py,
      stages/parsers.py, stages/prepared.py, stages/start.py]
    params: [languages, data.parsers, data.treebanks, trees, tasks.names]
    outs:
      - work/trees
      - results/trees.json: {cache: false}

  tasks:
    desc: Probing tasks with no leak between splits
    cmd: python -m stages.start stages.tasks.main
    deps: [work/prepare, work/trees, data, stages/tasks, stages/errors.py, stages/examples.py,
      stages/files.py, stages/hub.py, stages/lines.py, stages/parallel.py,
      stages/params/__init__.py, stages/params/probing.py, stages/prepared.py, stages/start.py]
    params: [seed, languages, data.word_vectors, tasks]
    outs:
      - work/tasks
      - results/tasks.json: {cache: false}

  probe:
    desc: Encoders, baselines and random models under every perturbation
    cmd: python -m stages.start stages.probe.main
    deps: [work/tasks, stages/probe, stages/devices.py, stages/dropout.py, stages/errors.py,
      stages/examples.py, stages/files.py, stages/hub.py, stages/lines.py, stages/parallel.py,
      stages/params/__init__.py, stages/params/compute.py, stages/params/probing.py,
      stages/resume.py, stages/shapley.py, stages/start.py]
    params: [seed, compute, probe]
    outs:
      - work/probe
      - results/probe.json: {cache: false}

  contrasts:
    desc: Means over tasks, Shapley values and paired intervals
    cmd: python -m stages.start stages.contrasts.main
    deps: [work/probe, results/probe.json, stages/contrasts, stages/bootstrap.py, stages/errors.py,
      stages/files.py, stages/hub.py, stages/params/__init__.py, stages/params/probing.py,
      stages/shapley.py, stages/start.py]
    params: [seed, contrasts]
    outs:
      - results/contrasts.json: {cache: false}

  claims:
    desc: The verdicts
    cmd: python -m stages.start claims.main
    deps: [results/analyse.json, results/contrasts.json, claims/published, claims/cipher.py,
      claims/judge.py, claims/main.py, claims/probing.py, claims/substitutions.py,
      claims/verdict.py, stages/errors.py, stages/files.py, stages/params/__init__.py,
      stages/params/cipher.py, stages/params/claims.py, stages/start.py]
    params: [profile, languages, data, prepare, annotate, cipher, model, train, trees, tasks, probe,
      claims]
    outs:
      - results/claims.json: {cache: false}
      - results/summary.json: {cache: false}

  report:
    desc: The HTML, LaTeX and PDF report
    cmd: python -m stages.start report.main
    deps: [work/prepare, work/decode, work/classical, work/analyse, data/receipts, claims/published,
      report/chapters, report/templates, results/prepare.json, results/train.json, results/loss.csv,
      results/classical.json, results/analyse.json, results/sentences.parquet, results/trees.json,
      results/tasks.json, results/probe.json, results/contrasts.json, results/claims.json,
      claims/cipher.py, claims/judge.py, claims/probing.py, claims/substitutions.py,
      claims/verdict.py, report/cipher_figures.py, report/cipher_tables.py, report/exhibits.py,
      report/main.py, report/markup.py, report/notebook.py, report/probing_exhibits.py,
      report/record.py, report/results.py, stages/errors.py, stages/files.py, stages/hub.py,
      stages/params/__init__.py, stages/params/cipher.py, stages/params/claims.py,
      stages/params/probing.py, stages/prepared.py, stages/start.py]
    params: [seed, languages, cipher, annotate, model, analyse, probe]
    outs:
      - report/out: {cache: false}
      - results/overview.svg: {cache: false}

metrics:
  - results/summary.json

plots:
  - Mean CER on the evaluation set:
      template: report/templates/by-run.vega.json
      x: step
      y: {results/cer.csv: cer}
  - Loss per token:
      template: report/templates/by-run.vega.json
      x: step
      y: {results/loss.csv: loss}
