//! Wording that the lint rules look for.

use super::Phrases;

pub static SAYS_WHEN_TO_STOP: Phrases = Phrases::new([
    "stop and report|ask|escalate|explain|wait, stop|pause|abort|halt|escalate if|when|after, \
     if|when … blocked|stuck, after … attempts|tries|cycles|failures, give up",
    "pare|parar e perguntar|pergunte|reportar|relate|avisar|avise, pare|parar se|após, estagnação",
    "detente|detenerse|para|parar y preguntar|pregunta|informar|informa, detente|detenerse si",
    "停止并, 则停止, 停下, 暂停并",
]);

pub static SAYS_WHAT_IS_OUT: Phrases = Phrases::new([
    "out of scope, not in scope, non goal|goals",
    "fora de|do escopo",
    "fuera de|del alcance",
    "不在 … 范围",
]);

pub static PLACEHOLDER: Phrases = Phrases::new([
    "todo, tbd, tbc, fixme, xxx, placeholder, fill in, fill me in, fill this in, to be defined|determined|decided, \
     your … command, command here, your … here",
    "a definir, preencher",
    "por definir, pendiente",
    "待定, 待补充, 待填写",
]);

/// Judgements that two people could make differently.
pub static VAGUE: Phrases = Phrases::new([
    "feel|feels, look|looks good|nice|right|great|fine, work|works well|correctly|properly|fine, as expected, \
     properly, good, nice, better, fast, faster, quickly, performant, robust, intuitive, user friendly, easy, \
     readable, maintainable, reasonable, appropriate*, acceptable, high quality, polished, seamless*, smooth*, \
     clean code, elegant, production ready, if necessary, as needed, everything works, it works, improved",
    "bom, boa, bonito, melhor, rápido, rápida, corretamente, funciona bem, adequad*, intuitiv*, fácil, amigável",
    "bueno, buena, mejor, correctamente, funciona bien, adecuad*, amigable",
    "良好, 友好, 流畅, 美观, 合理, 更好, 更快, 正常工作, 易用, 优雅",
]);

pub static LEAVE_ALONE: Phrases = Phrases::new([
    "not|dont|never|avoid|without touch|touching|modify|modifying|edit|editing|change|changing|alter, \
     not|never be modified|edited|touched|changed, untouched, unmodified, off limits, no changes|edits to|in",
    "não mexer|mexa|alterar|altere|modificar|modifique|tocar|toque|editar|edite, sem mexer|alterar, intocad*",
    "no tocar|toques|modificar|modifiques|cambiar|cambies|editar|edites, no se toca|tocan, sin tocar|modificar",
    "不要|不得|禁止|不能|不允许|不可|严禁 修改|改动|更改, 不修改, 不改动, 不要动",
]);

/// The forms of [`LEAVE_ALONE`] that follow what they speak of.
pub static IS_LEFT_ALONE: Phrases = Phrases::new([
    "not|never be modified|edited|touched|changed, must not change, untouched, unmodified, off limits",
    "intocad*",
    "no se toca|tocan",
    "不要|不得|禁止|不能|不允许|不可|严禁 修改|改动|更改, 不要动",
]);

pub static ASKS_FOR_AN_EDIT: Phrases = Phrases::new([
    "fix, edit, change, update, add, implement, refactor, rewrite, move",
    "corrigir, corrija, alterar, altere, adicionar, adicione",
    "corregir, corrige, cambia, cambiar, añade, añadir",
    "修复, 修改, 新增",
]);

/// What may have to stay as it is in a file that is edited.
pub static PART_OF_A_FILE: Phrases = Phrases::new([
    "behavior*, behaviour*, api of|in, signature*, interface* of|in, output of, format of, existing test|tests",
    "comportamento, assinatura*, api de|do|da, testes existentes",
    "comportamiento, firma*, pruebas|tests existentes",
    "行为, 签名, 现有测试, 已有测试",
]);

pub static ALLOWED: Phrases = Phrases::new(["allowed, permitted", "permitid*", "", "允许修改, 可修改"]);

pub static EXCEPT: Phrases = Phrases::new([
    "except, outside, other than, unless, only, but, besides, beyond, instead",
    "exceto, fora, além, apenas, somente",
    "excepto, fuera, salvo, solo",
    "除, 以外, 之外",
]);

pub static NO_NEW_DEPENDENCIES: Phrases = Phrases::new([
    "no|not|dont|never|without|avoid|zero … dependenc*",
    "sem|nenhuma|não … dependência|dependências",
    "sin|ninguna|no … dependencias",
    "不引入|不新增|不添加|禁止引入|不得引入|无新增 … 依赖",
]);

pub static ASKS_FOR_TESTS: Phrases = Phrases::new([
    "new test|tests, new unit|integration|regression test|tests, add|adds|write|writes … test|tests, \
     failing test first",
    "novo|novos teste|testes, testes novos, adicionar|escrever|criar … teste|testes",
    "nuevo|nuevos|nueva|nuevas test|tests|prueba|pruebas, pruebas nuevas, añadir|agregar|escribir … tests|pruebas",
    "新增|添加|补充|编写 … 测试",
]);

pub static NO_TESTS: Phrases =
    Phrases::new(["no|without … test|tests", "sem … testes", "sin … pruebas", "无需, 不新增"]);

pub static NAMES_A_CHECKER: Phrases = Phrases::new([
    "check*, verif*, valid*, test*, smoke, bench*, eval*, score, grade*, audit, gate, ci, e2e",
    "conferir",
    "comprobar",
    "",
]);

pub static OUTSIDE_EFFECT: Phrases = Phrases::new([
    "publish … to|on npm|pypi|crates|maven|docker|github|production, publish … package|crate|version|release|site, \
     published to|on, is published, deploy|deployed|ship|shipped … to production|staging|prod, is deployed, is live, \
     cut|tag a|the release, release version",
    "publicar … pacote|versão|site, publicado no|na|em, deploy em produção, implantar",
    "publicar … paquete|versión|sitio, publicado en, desplegar, desplegado",
    "发布到, 部署到, 上线",
]);

/// What a run uses up.
pub static SPENT: Phrases = Phrases::new([
    "cycle*, iteration*, attempt*, tries, turn*, round*, token*, min, minutes, hour*, budget",
    "ciclo*, iteraç*, tentativa*, minutos, hora*",
    "intento*",
    "轮, 次, 分钟, 小时",
]);

pub static BOUNDS_THE_RUN: Phrases = Phrases::new([
    "max|maximum|most|after … cycles|iterations|attempts|turns, timebox*, token|time budget",
    "máximo|após … ciclos|iterações|tentativas",
    "máximo|tras … intentos|iteraciones",
    "最多 … 轮",
]);

pub static WHOLE_PRODUCT: Phrases = Phrases::new([
    "rewrite|rebuild|build|port|migrate|implement … entire|whole app|application|codebase|platform|product|system",
    "reescrever|migrar todo|toda … sistema|aplicação|aplicativo",
    "reescribir|migrar todo|toda … sistema|aplicación",
    "重写整个, 重构整个, 迁移整个",
]);
