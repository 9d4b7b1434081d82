//! The small words that give a criterion its shape.

use super::Phrases;

pub static FUNCTIONALITY: Phrases = Phrases::new([
    "functionality, functional, function",
    "função, funcionalidade",
    "función, funcionalidad",
    "功能, 功能性",
]);

pub static REGRESSION: Phrases =
    Phrases::new(["regression, regressions, non regression", "regressão", "regresión", "回归"]);

pub static LIMIT: Phrases = Phrases::new(["limit, limits", "limite, limites", "", "限制, 限度"]);

pub static MANUAL: Phrases = Phrases::new([
    "manual, manually, manual check|test|verification|checks|testing|qa, human, human check",
    "humano, verificação manual",
    "verificación manual",
    "人工, 手动, 人工检查, 人工验证, 手动验证",
]);

pub static EVIDENCE: Phrases = Phrases::new(["evidence", "evidência", "", "证据"]);

pub static GATE: Phrases = Phrases::new(["gate", "portão", "puerta", "关卡"]);

pub static FOLDER: Phrases = Phrases::new(["in, cwd", "em", "en", "在, 目录"]);

/// `(in parallel)` names no folder.
pub static NO_FOLDER: Phrases = Phrases::new([
    "parallel, total, ci, docker, order, full, ms, seconds, bytes, kb, mb, percent, production, staging, progress",
    "paralelo, segundos, produção",
    "producción",
    "",
]);

pub static TIMEOUT: Phrases = Phrases::new(["timeout", "prazo", "plazo", "超时"]);

pub static EXPECTED: Phrases = Phrases::new([
    "expect, expects, expected, expected result|output|outcome",
    "esperado, resultado esperado, saída esperada, espera",
    "salida esperada",
    "预期, 期望, 预期结果, 预期输出",
]);

/// Names of fields that describe a criterion or a spec.
pub static METADATA: Phrases = Phrases::new([
    "id, ids, priority, status, owner, source, risk, effort, ref, refs, depends on, tags, estimate, author, date, \
     created, updated, last updated, version, branch, agent, type, category, traces to, requirements",
    "prioridade, responsável, fonte, início, agente, autor, data",
    "prioridad, responsable, fuente, estado, fecha",
    "编号, 优先级, 状态, 负责人, 来源, 日期",
]);

pub static REMARK: Phrases =
    Phrases::new(["note, notes, rationale, why, evidence", "nota, obs, evidência", "", "备注, 注, 说明"]);

pub static AND: Phrases = Phrases::new(["and, plus", "e", "y", "和, 与, 及, 以及, 并且"]);

/// Words that lead up to a command and ask for nothing.
pub static RUN: Phrases = Phrases::new([
    "run, runs, running, rerun, execute, verify, verified, check, confirm, ensure, make sure, that, the, command, \
     commands, always, then, and, both, all, of, with, by, via, using, following, these, finally",
    "rodar, rode, executar, execute, verificar, o, comando, com",
    "ejecutar, ejecuta, correr, el, con",
    "运行, 执行, 命令",
]);

/// A claim that a command succeeds.
pub static PASSES: Phrases = Phrases::new([
    "pass, passes, passing, succeed, succeeds, successful*, green, clean, cleanly, ok, compiles, builds, \
     exit|exits 0|zero, exit|exits … code|status 0, \
     no|zero|0|without … error|errors|warnings|failures|issues|violations",
    "passa, passam, passando, verde, verdes, limpo, sem erro|erros|falhas",
    "pasa, pasan, limpio, sin error|errores|fallos",
    "通过, 成功, 全绿, 无错误, 无报错",
]);

/// Words with which a claim about a command starts, where no backtick shows that the command has ended.
pub static VERDICT: Phrases = Phrases::new([
    "pass, passes, succeeds, exits, returns, prints, outputs, reports, shows, is, are, must, should, still, has, \
     completes, runs, works, stays, remains, fails, compiles",
    "passa, passam, retorna, deve, continua, sem, imprime",
    "pasa, pasan, devuelve, debe, sigue, sin",
    "通过, 成功, 全部, 必须, 返回, 输出",
]);

/// Words that are common in a sentence and rare among a command's arguments.
pub static PROSE: Phrases = Phrases::new([
    "the, a, an, to, of, that, and, or, with, for, when, sure, it, is, are, be, should, must, all, no, not",
    "de, que, para, com, os, uma",
    "el, la, los, las, con, una",
    "的",
]);

pub static NEGATION: Phrases =
    Phrases::new(["do not, dont, never, avoid, instead of, without running", "não, nunca", "", "不要, 禁止, 不得"]);

pub static ARTICLE: Phrases = Phrases::new(["the, a, an", "o, os, as, um, uma", "el, la, los, las, un, una", ""]);

pub static GIVEN: Phrases = Phrases::new(["given", "dado, dada", "", "假设, 给定"]);

pub static WHEN: Phrases = Phrases::new(["when", "quando", "cuando", "当"]);

pub static THEN: Phrases = Phrases::new(["then, and, but", "então", "entonces", "那么, 并且"]);

/// Before a command, these ask for more than exit status 0.
pub static DEMANDS: Phrases = Phrases::new([
    "fail, fails, non zero, prints, outputs, returns, at least|most, less|more|fewer than, under, within, below, above",
    "falha, imprime, retorna, pelo menos, no máximo, menos|mais de",
    "falla, devuelve, al menos, como máximo",
    "至少, 不超过, 低于, 高于, 输出, 返回",
]);
