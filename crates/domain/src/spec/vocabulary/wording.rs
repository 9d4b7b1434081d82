//! How prose says what a class, or another part of a spec, would say.

use super::Phrases;

/// What worked must still work.
pub static KEEPS_WORKING: Phrases = Phrases::new([
    "no|without|zero … regression|regressions, not regress, regression suite, regression tests pass, \
     existing|preexisting … pass|passing|green|unchanged|unaffected|intact|preserved|work|works, \
     current|previous|other|old … test|tests|suite … pass|passes|passing|green, \
     still pass|passes|passing|work|works|green|builds|compiles|succeeds, \
     continue|continues to pass|work|function|behave, keep|keeps … working|passing|green|compatible, \
     stay|stays|remain|remains green|passing|compatible|unaffected|functional, \
     remain|remains|stay|stays unchanged|intact, behavior|behaviour … unchanged|identical|preserved, \
     backward|backwards compatib*, no breaking change|changes, not|without|never break|breaking, dont break, \
     nothing breaks, preserve|preserves|keep|keeps|retain|retains|maintain … existing|compatibility, \
     preserve|preserves|keep|retains|retain the|its|all current, preserve current, \
     not|without change|changing|alter|altering|affect|affecting … behavior|behaviour, \
     no behavior|behaviour|behavioral|functional change|changes, work|works|behave|behaves … as before, \
     same as before|base|today, no fewer than base, no new failures",
    "sem regressão|regressões, nenhuma regressão, continua|continuam|continuar … passando|funcionando|verde|verdes, \
     ainda passa|passam|funciona|funcionam, não quebrar|quebra|quebre, sem quebrar, existentes … passam|passando, \
     comportamento … idêntico|inalterado|preservado, retrocompat*, manter … compatibilidade|comportamento",
    "sin regresión|regresiones, sigue|siguen|seguir|sigan … pasando|funcionando, no romper|rompe|rompa, sin romper, \
     existentes … pasan|verde, \
     comportamiento … idéntico|igual|intacto, mantener … compatibilidad|comportamiento",
    "无回归, 没有回归, 不回归, 回归测试 … 通过, 现有|原有|已有|既有 … 通过|不变|正常, 不影响|不破坏|不改变 … 现有|原有|已有|既有, \
     仍然通过, 仍通过, 继续通过, 继续保留, 保持不变, 保持 … 兼容, 向后兼容, 行为不变, 不受影响",
]);

/// What the change may not touch, shrink or exceed. A bare "must not" is left out: it often describes the product.
pub static LIMITS_THE_CHANGE: Phrases = Phrases::new([
    "not|dont|never|avoid|without touch|touching|modify|modifying|edit|editing|weaken|weakening|regenerate, \
     do not change|delete|remove|alter|rename|rewrite, dont|never change|alter|rename, \
     not|dont|never|without|no delete|deleting|remove|removing|skip|skipping|disable|disabling … test|tests, \
     not|never be modified|edited|touched|changed|weakened, untouched, unmodified, off limits, \
     no|not|dont|without|avoid|zero … new|additional|extra|external … dependenc*, \
     not|dont|never add|introduce … dependenc*, no third party, no changes|edits|modifications to|outside|in, \
     only modify|edit|touch|change, modify|edit|touch|change only, no files outside, \
     no test|tests … removed|deleted|skipped|weakened|disabled|modified, forbidden artifacts|files|paths|changes, \
     no schema|api|interface|migration change|changes, diff … under|below|within, \
     changes … limited|confined|restricted to, \
     no new … files|modules|packages|crates, do not publish|push|deploy, nothing … published|pushed, \
     size|coverage|count … not exceed|grow|increase|drop|decrease|shrink, within … budget",
    "não mexer|mexa|alterar|altere|modificar|modifique|tocar|toque|editar|edite, sem mexer|alterar|modificar|tocar, \
     não apagar|remover|pular … teste|testes, sem|nenhuma … dependência|dependências, intocad*, \
     não adicionar … dependência|dependências, só|apenas|somente alterar|mexer|modificar",
    "no tocar|toques|modificar|modifiques|cambiar|cambies|editar|edites, no se toca|tocan|modifica|modifican, \
     sin tocar|modificar, no borrar|eliminar … tests|pruebas, sin|ninguna … dependencia|dependencias, \
     no añadir|agregar … dependencia|dependencias, \
     no se añaden|agregan … dependencias, sin cambios en|a|al, solo modificar|tocar",
    "不要|不得|禁止|不能|不允许|不可|不许|严禁 修改|改动|删除|更改, 不修改, 不改动, 不要动, \
     不引入|不新增|不添加|禁止引入|不得引入|无新增 … 依赖, 只修改, 仅修改, 只允许修改, 未被修改",
]);

/// A word that a test run is about the new work too.
pub static NEW_TESTS: Phrases = Phrases::new([
    "new … test|tests, and new, the new, add|adds|added|write|writes … test|tests, failing test, without the change",
    "novo|novos … teste|testes, testes novos, adicionar|escrever … teste|testes",
    "nuevo|nuevos|nueva|nuevas … test|tests|prueba|pruebas, pruebas nuevas, añadir|agregar|escribir … tests|pruebas",
    "新增|添加|补充|编写 … 测试",
]);

/// An outcome that a linter, a type checker or a build can show.
pub static ABOUT_HYGIENE: Phrases = Phrases::new([
    "lint*, clippy, eslint, ruff, mypy, warning*, type error*, typecheck*, type check*, typescript, strict, format*, \
     compil*, build*",
    "avisos, tipos",
    "advertencias",
    "警告, 编译, 构建, 类型",
]);

/// At the start of a constraint, these address the builder.
pub static PROHIBITS: Phrases = Phrases::new([
    "no, do not, dont, never",
    "não, nunca, sem, nenhum, nenhuma",
    "sin, ningún, ninguna",
    "不要, 不得, 禁止, 严禁",
]);

/// Beside a command, this word alone says that it passed before.
pub static STILL: Phrases = Phrases::new(["still", "ainda, continua, continuam", "todavía, sigue, siguen", "仍, 依然"]);

/// Said of files, this means that their diff is empty.
pub static UNCHANGED: Phrases = Phrases::new([
    "unchanged, intact, not changed|modified|touched|edited, no … changed|modified|touched|edited",
    "inalterad*, intact*, sem alterações|mudanças",
    "sin cambios",
    "未改动, 未修改, 未被修改, 不变",
]);

/// What the product allows its users, as opposed to what the change may do.
pub static LIMITS_OF_THE_PRODUCT: Phrases = Phrases::new([
    "rate limit*, ratelimit*, throttl*, quota*, 429, 413, too many requests, per second|minute|hour|day|user, upload*",
    "limite de taxa|requisições, por segundo|minuto|hora|usuário",
    "límite de tasa|peticiones|solicitudes, cuota*",
    "限流, 配额, 频率限制, 上传",
]);

/// What a tool that holds a change within bounds is named for.
pub static MEASURES_THE_CHANGE: Phrases = Phrases::new([
    "size*, bundlesize, budget*, coverage, deny, audit, frozen, semver",
    "tamanho, cobertura",
    "tamaño",
    "体积, 覆盖率",
]);
