//! The units in which a budget is written.

use super::Phrases;

pub static CYCLES: Phrases = Phrases::new([
    "cycle*, iteration*, attempt*, tries, round*, loops",
    "ciclo*, iteraç*, tentativa*, rodada*",
    "iteraci*, intento*, ronda*",
    "轮, 循环, 迭代, 尝试",
]);
pub static TOKENS: Phrases = Phrases::new(["token*", "token*", "token*", "令牌, 词元"]);
pub static CALLS: Phrases =
    Phrases::new(["call, calls, turn, turns", "chamada*, turno*", "llamada*", "调用, 模型调用"]);
pub static HOURS: Phrases = Phrases::new(["h, hr, hrs, hour*", "hora*", "hora*", "小时"]);
pub static MINUTES: Phrases = Phrases::new(["m, min, mins, minute*", "minuto*", "minuto*", "分钟"]);
pub static SECONDS: Phrases = Phrases::new(["s, sec, secs, second*", "seg, segundo*", "segundo*", "秒"]);

pub static THOUSAND: Phrases = Phrases::new(["k, thousand", "mil", "mil", "千"]);
pub static MILLION: Phrases = Phrases::new(["m, million*", "mi, milhão, milhões", "millón, millones", "百万"]);
pub static TEN_THOUSAND: Phrases = Phrases::new(["万", "万", "万", "万"]);

pub static PER_CYCLE: Phrases = Phrases::new([
    "each, cycle, iteration, attempt, round",
    "cada, ciclo, iteração, tentativa, rodada",
    "iteración, intento, ronda",
    "每",
]);

/// "3 attempts with no progress" says when to give up, and bounds no work that is going well.
pub static OF_A_STALL: Phrases = Phrases::new([
    "without, no progress, in a row, consecutive, same, failed, fails, failing",
    "sem, seguid*, mesm*",
    "sin, consecutiv*, mism*",
    "连续, 无进展, 失败",
]);

/// What a budget of seconds may stand beside. With any other word, it is likely about the product's speed.
pub static FILLERS: Phrases = Phrases::new([
    "budget, time, limit, total, in all, overall, at most, max, maximum, of, in, wall clock, s, sec, secs, second*",
    "tetos, teto, orçamento, tempo, no, máximo, de, seg, segundo*",
    "presupuesto, tiempo, en, como",
    "预算, 最多, 总共, 秒",
]);
