//! What authors call the parts of a spec.

use super::Phrases;

pub static OUTCOME: Phrases = Phrases::new([
    "outcome, desired|expected outcome|result, result, goal, goals, objective, objectives, purpose, mission, \
     destination, description, summary, overview, intent, introduction, problem statement, \
     the task|goal, target state, end state, vision",
    "resultado, resultado esperado, objetivo, objetivos, meta, propósito, descrição, resumo, missão, visão geral",
    "descripción, resumen, misión, introducción",
    "目标, 任务目标, 结果, 预期结果, 目的, 意图, 概述, 简介, 描述, 任务描述, 摘要",
]);

/// Alone these head the outcome; in a longer heading they are only a word.
pub static OUTCOME_ONLY_ALONE: Phrases =
    Phrases::new(["task, why, what, problem, story, user story, feature", "tarefa, problema", "tarea", "任务"]);

pub static CRITERIA: Phrases = Phrases::new([
    "acceptance, criteria, criterion, definition of done|success, dod, done when|means|if|condition|conditions, \
     proof of completion, complete|finished when, completion condition|conditions|checklist|gate, \
     success definition|signals|metrics|conditions|measures, exit conditions|gate, measurable outcomes, \
     acceptance criteria|tests|checks|scenarios, success|exit|completion|done criteria, ready definition",
    "critério, critérios, critérios de pronto|aceite|aceitação|sucesso|conclusão, definição de pronto|feito, aceite, \
     aceitação, pronto quando, prova de conclusão",
    "criterios de aceptación|éxito|finalización, aceptación, definición de hecho|terminado|listo, \
     hecho|terminado|listo cuando, prueba de finalización",
    "验收, 验收标准, 验收条件, 完成条件, 完成标准, 完成定义, 完成证明, 完成判据, 成功标准, 通过标准",
]);

pub static CRITERIA_ONLY_ALONE: Phrases = Phrases::new(["done, success, proof", "prova", "", ""]);

pub static VERIFICATION: Phrases = Phrases::new([
    "verification, verify, validation, validate, testing, tests, test, test plan|command|commands, checks, check, \
     gates, quality gate|gates|bar, how to test|verify, \
     verification|validation|check|verify command|commands|steps|plan, \
     primary evidence, verifier, backpressure, run tests, run the tests",
    "verificação, verificações, validação, testes, teste, teste rápido por ciclo, teste completo no final, \
     teste rápido|completo, como testar|verificar",
    "verificación, validación, pruebas, comprobación, comprobaciones, cómo probar",
    "验证, 验证命令, 验证方式, 测试, 测试命令, 检查, 校验",
]);

pub static SETUP: Phrases =
    Phrases::new(["setup, set up, setup commands", "preparação", "preparación", "准备, 环境准备"]);

pub static CONSTRAINTS: Phrases = Phrases::new([
    "constraint, constraints, rules, guardrails, guard rails, boundaries, boundary, invariants, restrictions, \
     non negotiables, change envelope, safety",
    "restrição, restrições, regras, invariantes",
    "restricción, restricciones, reglas",
    "约束, 约束条件, 边界, 规则, 红线",
]);

/// Everything under one of these limits the change, however it is worded.
pub static FORBIDDEN: Phrases = Phrases::new([
    "forbidden, prohibited, off limits, do not touch|modify|change|edit, must not change|touch|modify, \
     protected files|paths, allowed files|paths|changes, files not to touch|modify|change",
    "proibido, não mexer, não mexer em, não alterar",
    "prohibido, no tocar, no modificar",
    "禁止, 禁止做, 禁止事项, 允许修改, 不得修改",
]);

pub static OUT_OF_SCOPE: Phrases = Phrases::new([
    "out of scope, non goal|goals, nongoals, not in scope, not doing, not included, exclusions, excluded, wont do, \
     what … not doing",
    "fora de|do escopo, não objetivos, fora do âmbito",
    "fuera de|del alcance, no objetivos, no incluye",
    "非目标, 不做, 明确不做, 范围外, 不在范围, 不在范围内, 范围之外, 超出范围, 不包含, 排除范围",
]);

pub static STOP: Phrases = Phrases::new([
    "stop condition|conditions|rule|rules|if|when|criteria|and, stopping condition|conditions|rules|criteria, \
     when to stop, if|when blocked|stuck, escalation, abort conditions|criteria, human gates, pause conditions|if|when",
    "condição|condições|critério|critérios de parada, quando parar, portões humanos",
    "condición|condiciones de parada, cuándo parar|detenerse",
    "停止条件, 终止条件, 暂停条件, 何时停止",
]);

pub static STOP_ONLY_ALONE: Phrases = Phrases::new(["stop", "parar, parada", "detenerse", "停止"]);

pub static SCENARIO: Phrases = Phrases::new(["scenario", "cenário", "escenario", "场景"]);

pub static BUDGET: Phrases = Phrases::new([
    "budget, budgets, caps, timebox, time box, max iterations|cycles|turns|tokens|attempts",
    "tetos, teto, orçamento",
    "presupuesto, topes",
    "预算",
]);

/// What happened or was thought, as opposed to what is asked for.
pub static NOTES: Phrases = Phrases::new([
    "notes, note, log, logs, history, changelog, progress, status, retrospective, discoveries, findings, references, \
     background, context, current state|evidence|checkpoint|behavior|behaviour, final|completion summary, example, \
     examples, appendix, glossary, completed, results, evidence, artifacts, open questions, risks, alternatives, \
     reproduce, reproduction, rollback, troubleshooting, dev agent record, usage, implementation command",
    "notas, nota, observações, histórico, progresso, registro, referências, contexto, estado atual, exemplo, exemplos, \
     evidência, evidências, riscos",
    "historial, progreso, bitácora, antecedentes, estado actual, ejemplo, ejemplos, riesgos",
    "备注, 笔记, 日志, 记录, 历史, 进度, 进展, 参考, 背景, 现状, 当前状态, 示例, 术语表, 附录, 风险",
]);

pub static NOTES_ON_CRITERIA: Phrases = Phrases::new([
    "notes, note, example, examples, evidence, results, references, background, context, usage, implementation command",
    "notas, nota, observações, exemplo, exemplos, evidências, referências, contexto",
    "ejemplo, ejemplos",
    "备注, 示例, 参考, 背景",
]);

pub static TITLE_KEY: Phrases = Phrases::new(["title, name", "título", "", "标题"]);

pub static COMMAND_KEY: Phrases = Phrases::new([
    "test|verify|verification|check|validation|validate|acceptance|lint|build command|commands|cmd, verify, \
     verification, validation, validate, checks, testcommand, verifycommand",
    "",
    "",
    "",
]);

pub static COMMAND_COLUMN: Phrases = Phrases::new([
    "command, commands, cmd, run, how to verify, verification, verified by, proof",
    "comando, verificação",
    "verificación",
    "命令, 验证方式, 验证命令",
]);

pub static EXPECTATION_COLUMN: Phrases = Phrases::new([
    "expect*, pass|passes when|if|condition|criteria, threshold, target",
    "esperad*, expectativa",
    "",
    "预期, 期望, 通过条件, 通过标准",
]);
