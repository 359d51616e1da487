# A stage covers all languages and ciphers, because DVC runs one stage at a time. When it reruns, it
# keeps each unit of its work whose inputs are the same, so these deps can be whole folders.
# stages/runtime is no dep: nothing in it can change a number.
#
# git holds results/. DVC's run cache restores such a file only if it is a metric or a plot, so
# those that `dvc metrics show` should not list stand under `plots`.
stages:
  check:
    desc: Refuse bad params, data and models before any work
    cmd: python -m stages.run_stage stages.fetch.check.main
    deps: [data, params.yaml, constraints.txt, stages]
    outs: [work/checked.json]

  prepare:
    desc: Filter, normalise and split the text
    cmd: python -m stages.run_stage stages.prepare.main
    deps: [work/checked.json, data, constraints.txt, stages/__init__.py, stages/params,
      stages/prepare, stages/records, stages/text]
    params: [seed, languages, data.langid, data.text, data.evaluation_text, prepare]
    outs: [work/prepare]
    plots:
      - results/prepare.json: {cache: false}
      - results/provenance/prepare.json: {cache: false}

  annotate:
    desc: The twelve properties of each evaluation sentence
    cmd: python -m stages.run_stage stages.annotate.main
    deps: [work/prepare, data, constraints.txt, stages/__init__.py, stages/annotate, stages/fetch,
      stages/model, stages/params, stages/records, stages/text]
    params: [languages, compute, data.parsers, annotate]
    plots:
      - results/annotate.json: {cache: false}
      - results/evidence/properties.parquet: {cache: false}
      - results/provenance/annotate.json: {cache: false}

  train:
    desc: A model for each cipher and language, with its checkpoints
    cmd: python -m stages.run_stage stages.decipherment.train.main
    deps: [work/prepare, data, constraints.txt, stages/__init__.py, stages/ciphers.py,
      stages/decipherment, stages/fetch, stages/model, stages/params, stages/records, stages/text]
    params: [seed, languages, compute, cipher, prepare.cut_at, model, train, experiments]
    outs: [work/train]
    plots:
      - results/train.json: {cache: false}
      - results/loss.csv: {cache: false, x: step, y: loss, title: Loss per token,
          template: report/templates/by-run.vega.json}
      - results/provenance/train.json: {cache: false}

  decode:
    desc: Greedy decipherments and their CER at every checkpoint
    cmd: python -m stages.run_stage stages.decipherment.decode.main
    deps: [work/prepare, work/train, constraints.txt, stages/__init__.py, stages/ciphers.py,
      stages/decipherment, stages/model, stages/params, stages/records, stages/stats, stages/text]
    params: [seed, languages, compute, cipher, prepare.cut_at, model, train, experiments,
      evaluation]
    outs: [work/decode]
    plots:
      - results/decode.json: {cache: false}
      - results/cer.csv: {cache: false, x: step, y: cer, title: Mean CER on the evaluation set,
          template: report/templates/by-run.vega.json}
      - results/evidence/transformer.parquet: {cache: false}
      - results/provenance/decode.json: {cache: false}

  classical:
    desc: Key search and n-gram decoding of the same ciphertexts
    cmd: python -m stages.run_stage stages.decipherment.classical.main
    deps: [work/prepare, constraints.txt, stages/__init__.py, stages/ciphers.py,
      stages/decipherment, stages/params, stages/records, stages/stats, stages/text]
    params: [seed, languages, cipher, prepare.cut_at, evaluation, classical]
    outs: [work/classical]
    plots:
      - results/classical.json: {cache: false}
      - results/evidence/classical.parquet: {cache: false}
      - results/provenance/classical.json: {cache: false}

  inspect:
    desc: Evidence on the thesis's open questions
    cmd: python -m stages.run_stage stages.decipherment.inspect.main
    deps: [work/prepare, work/train, work/decode, work/classical, constraints.txt,
      stages/__init__.py, stages/ciphers.py, stages/decipherment, stages/model, stages/params,
      stages/probing, stages/records, stages/stats, stages/text]
    params: [seed, languages, compute, cipher, prepare.cut_at, model, train, experiments, inspect]
    plots:
      - results/evidence/ladder.parquet: {cache: false}
      - results/evidence/repairs.parquet: {cache: false}
      - results/evidence/key-probes.parquet: {cache: false}
      - results/evidence/heads.parquet: {cache: false}
      - results/evidence/attention.parquet: {cache: false}
      - results/provenance/inspect.json: {cache: false}

  analyse:
    desc: Correlations, predictors, SHAP and the controls, from the evidence alone
    cmd: python -m stages.run_stage stages.decipherment.analyse.main
    deps: [results/evidence/properties.parquet, results/evidence/transformer.parquet,
      results/evidence/classical.parquet, results/evidence/ladder.parquet,
      results/evidence/repairs.parquet, results/evidence/key-probes.parquet,
      results/evidence/heads.parquet, results/evidence/attention.parquet, constraints.txt,
      stages/__init__.py, stages/ciphers.py, stages/decipherment, stages/params, stages/records,
      stages/stats, stages/text]
    params: [seed, experiments, analyse]
    metrics:
      - results/analyse.json: {cache: false}
    plots:
      - results/questions.json: {cache: false}
      - results/shap.parquet: {cache: false}
      - results/provenance/analyse.json: {cache: false}

  trees:
    desc: Dependency trees, gold or parsed
    cmd: python -m stages.run_stage stages.probing.trees.main
    deps: [work/prepare, data, constraints.txt, stages/__init__.py, stages/params, stages/probing,
      stages/records, stages/text]
    params: [languages, compute, data.parsers, data.treebanks, trees, tasks.names, tasks.most_words]
    outs: [work/trees]
    plots:
      - results/trees.json: {cache: false}
      - results/provenance/trees.json: {cache: false}

  tasks:
    desc: Probing tasks with no leak between splits
    cmd: python -m stages.run_stage stages.probing.tasks.main
    deps: [work/prepare, work/trees, data, constraints.txt, stages/__init__.py, stages/params,
      stages/probing, stages/records, stages/text]
    params: [seed, languages, data.word_vectors, tasks]
    outs: [work/tasks]
    plots:
      - results/tasks.json: {cache: false}
      - results/provenance/tasks.json: {cache: false}

  probe:
    desc: Encoders, baselines and random models under every perturbation
    cmd: python -m stages.run_stage stages.probing.probe.main
    deps: [work/tasks, data, constraints.txt, stages/__init__.py, stages/fetch, stages/model,
      stages/params, stages/probing, stages/records, stages/stats, stages/text]
    params: [seed, compute, data.ready_tasks, probe]
    plots:
      - results/probe.json: {cache: false}
      - results/evidence/probes.parquet: {cache: false}
      - results/evidence/relations.parquet: {cache: false}
      - results/evidence/survey.parquet: {cache: false}
      - results/provenance/probe.json: {cache: false}

  contrasts:
    desc: Means over tasks, Shapley values and paired intervals, from the evidence alone
    cmd: python -m stages.run_stage stages.probing.contrasts.main
    deps: [results/evidence/probes.parquet, results/evidence/relations.parquet,
      results/evidence/survey.parquet, results/probe.json, constraints.txt, stages/__init__.py,
      stages/params, stages/probing, stages/records, stages/stats]
    params: [seed, contrasts]
    plots:
      - results/contrasts.json: {cache: false, y: value, x_label: layer, y_label: accuracy,
          title: Accuracy of a probe on each layer of the first encoder}
      - results/provenance/contrasts.json: {cache: false}

  claims:
    desc: The verdicts
    cmd: python -m stages.run_stage claims.main
    deps: [results/analyse.json, results/contrasts.json, results/decode.json,
      results/questions.json, constraints.txt, claims, stages, report/__init__.py,
      report/exhibits/__init__.py, report/formats/__init__.py]
    params: [profile, seed, languages, data, prepare, annotate, cipher, model, train, experiments,
      trees, tasks, probe, claims]
    metrics:
      - results/claims.json: {cache: false}
      - results/summary.json: {cache: false}
    plots:
      - results/provenance/claims.json: {cache: false}

  report:
    desc: The HTML, LaTeX and PDF report
    cmd: python -m stages.run_stage report.main
    deps: [results/claims.json, results/analyse.json, results/contrasts.json, results/prepare.json,
      results/train.json, results/loss.csv, results/decode.json, results/classical.json,
      results/trees.json, results/tasks.json, results/probe.json, results/shap.parquet,
      results/questions.json, results/evidence, results/provenance, claims, stages, report/chapters,
      report/exhibits, report/formats, report/templates, report/main.py]
    params: [profile, seed, languages, prepare, annotate, cipher, model, train, evaluation, analyse,
      tasks, probe, report]
    outs:
      # They persist, so that a failure keeps the last report.
      - report/out: {cache: false, persist: true}
      - results/overview.svg: {cache: false, persist: true}
