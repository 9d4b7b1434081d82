//! The words of expectations in English, Portuguese, Spanish and Chinese.

use super::{Comparison, Quantity};

/// A line for each language, with `|` between phrases. They are in lower case, and match with or without accents.
pub(super) type Phrases = [&'static str; 4];

pub(super) fn each(phrases: &Phrases) -> impl Iterator<Item = &'static str> {
    phrases.iter().flat_map(|language| language.split('|')).filter(|phrase| !phrase.is_empty())
}

/// Words that may lead into a condition and change nothing.
pub(super) const FILLERS: Phrases = [
    "still|should|must|it|is|are|be|stay|stays|remain|remains|all|the|output|stdout|prints|print|outputs|shows|reports|returns|\
     gives|finds|expect|expected|with|will|shall|has to|needs to|expected to|continues to|continue to|fully",
    "ainda|continua|continuam|deve|devem|ser|todos|todas|os|a saída|saída|imprime|mostra|retorna|com|existentes",
    "todavía|aún|sigue|siguen|siendo|habiendo|hay|debe|deben|los|la salida|salida|muestra|devuelve|con|las",
    "仍然|仍|依然|应该|应|必须|全部|输出|结果|显示|返回|保持|为|是|有",
];
/// These lead into a condition too, but what is quoted after them is no output: ``produces `dist/app.js` ``.
pub(super) const LEADS: Phrases = [
    "has|have|produces|yields|runs|goes|keeps|existing|then|verify|confirm|ensure|make sure|check that|that|\
     to verify|to confirm|to ensure",
    "tem|fica|está|tudo|roda|executa|então",
    "tiene|queda|todo|se ejecuta|entonces",
    "所有|现有|那么",
];
pub(super) const AND: Phrases = [",|;|&|and|with|but", "e|com|mas", "y|con|pero", "，|；|、|并且|而且|且|并|和"];
/// These join a condition to the one before, and are part of it: `passes without errors`.
pub(super) const WITHOUT: Phrases = ["without", "sem", "sin", ""];
pub(super) const OR: Phrases = ["or|nor", "ou|nem", "o|ni", "或者|或"];

pub(super) const SUCCEEDS: Phrases = [
    "passes|pass|passed|passing|succeeds|succeed|success|successful|green|clean|ok|exits cleanly|exits successfully|\
     runs successfully|runs cleanly|succeeded|builds|compiles|completes|finishes|not fail|does not fail|doesn't fail|\
     doesn’t fail",
    "passa|passam|passar|passando|sucesso|verde|verdes|limpo|limpa|compila|termina|não falha|não deve falhar",
    "pasa|pasan|pasar|pasando|éxito|tiene éxito|en verde|limpio|limpia|no falla|no debe fallar",
    "通过|成功|执行成功|运行成功|绿色|全绿|干净|均通过|都通过|编译通过|编译成功|\
     构建通过|构建成功|检查通过|正常退出|不报错",
];
/// Words after one for success that ask for nothing more.
pub(super) const MANNER: Phrases =
    ["successfully|cleanly|fully|locally|as before", "corretamente|localmente", "correctamente", ""];
pub(super) const FAILS: Phrases = [
    "fails|fail|non-zero|nonzero|non-zero exit|nonzero exit|non-zero exit code|non-zero exit status",
    "falha|falhar",
    "falla|fallar",
    "失败|执行失败|非零退出",
];
pub(super) const EXIT: Phrases = [
    "exit|exits|exit code|exit status|exits with|exit with|exits with code|exits with status|exit with code|\
     exit with status|exits with status code|exits with exit code|return code|rc",
    "código de saída|status de saída|sai com|sai com código|termina com|termina com código",
    "código de salida|estado de salida|sale con|sale con código|termina con|termina con código",
    "退出码|退出状态码|退出状态|退出代码|返回码|退出",
];
pub(super) const NOT_ZERO: Phrases = [
    "non-zero|nonzero|!= 0|≠ 0|> 0|a non-zero code|a non-zero status|a non-zero exit code",
    "diferente de 0|diferente de zero",
    "distinto de 0|distinto de cero",
    "非零|非0|不为0",
];
pub(super) const ZERO: Phrases = ["zero", "", "cero", "零"];
pub(super) const EMPTY: Phrases = [
    "empty|empty output|no output|nothing|no matches|no match|no results|no hits|no changes|no diff|silent",
    "vazio|vazia|sem saída|nenhuma saída|nada|sem resultados|nenhum resultado|sem alterações|\
     não mostra nada|não retorna nada|não imprime nada",
    "vacío|vacía|sin salida|ninguna salida|sin resultados|sin coincidencias|sin cambios|\
     no muestra nada|no devuelve nada|no imprime nada",
    "空|无输出|没有输出|空输出|无匹配|无结果|无改动",
];
pub(super) const TESTS_PASS: Phrases = [
    "every test passes|100% pass|passes all tests|no test fails|none fail",
    "nenhum teste falha",
    "ninguna prueba falla",
    "通过所有测试|通过全部测试",
];

pub(super) const CONTAINS: Phrases =
    ["contains|contain|containing|includes|include", "contém|conter|inclui", "contiene|contener|incluye", "包含|含有"];
pub(super) const LACKS: Phrases = [
    "does not contain|doesn't contain|doesn’t contain|not contain|does not include|not include",
    "não contém|não conter|não deve conter|não inclui",
    "no contiene|no contener|no debe contener|no incluye",
    "不包含|不含有|不含|不应包含",
];
pub(super) const MATCHES: Phrases =
    ["matches|match|matching", "corresponde a|casa com|combina com", "coincide con|casa con", "匹配"];
pub(super) const MISMATCHES: Phrases = [
    "does not match|doesn't match|doesn’t match|not match",
    "não corresponde a|não casa com|não combina com",
    "no coincide con|no casa con",
    "不匹配",
];

pub(super) const BASE: Phrases = [
    "base|the base|baseline|the baseline|on base|on the base|$base",
    "a base|na base|linha de base",
    "la base|en la base|la línea base",
    "基线|基准",
];
pub(super) const SAME_AS_BASE: Phrases = [
    "same as base|same as the base|same as on base|same as on the base|same as baseline|same output as base|\
     identical to base|matches base|unchanged|unchanged from base",
    "igual à base|igual ao base|o mesmo que a base|mesmo que a base|o mesmo que na base|mesmo que na base|inalterado|inalterada",
    "igual que la base|igual a la base|igual que en la base|igual que base|lo mismo que la base",
    "与基线相同|与基线一致|和基线相同|和基线一致|同基线|与基准相同|与基准一致|与base相同|与base一致|不变",
];
pub(super) const THAN: Phrases = ["than|as", "que|do que|de", "", ""];

/// Comparisons that stand before the number.
pub(super) const COMPARISONS: [(Comparison, Phrases); 5] = [
    (
        Comparison::AtLeast,
        [
            "≥|>=|⩾|≧|at least|no fewer|no less|not fewer|not less|no lower|minimum|a minimum of",
            "pelo menos|ao menos|no mínimo|mínimo|não menos|não menor|maior ou igual a",
            "al menos|por lo menos|como mínimo|no menos|no menor|mayor o igual a|mayor o igual que",
            "至少|不少于|不低于|不小于|大于等于|最少",
        ],
    ),
    (
        Comparison::AtMost,
        [
            "≤|<=|⩽|≦|at most|no more|not more|no higher|no larger|no greater|up to|within|maximum|a maximum of",
            "no máximo|máximo|até|não mais|não maior|menor ou igual a",
            "como máximo|a lo sumo|hasta|no más|no mayor|menor o igual a|menor o igual que",
            "最多|至多|不多于|不超过|不高于|不大于|小于等于",
        ],
    ),
    (
        Comparison::Above,
        [
            ">|more|greater|higher|over|above",
            "mais|maior|acima de",
            "más|mayor|por encima de",
            "＞|大于|多于|超过|高于",
        ],
    ),
    (
        Comparison::Below,
        ["<|fewer|less|lower|under|below", "menos|menor|abaixo de", "por debajo de", "＜|小于|少于|低于"],
    ),
    (
        Comparison::Exactly,
        ["=|==|:|exactly|equals|equal to|same", "exatamente|igual a", "exactamente", "＝|：|等于|恰好|正好|为"],
    ),
];
/// Comparisons that stand after it.
pub(super) const LATE_COMPARISONS: [(Comparison, Phrases); 2] = [
    (Comparison::AtLeast, ["+|or more|or higher", "ou mais", "o más", "以上|及以上|或以上|或更多"]),
    (Comparison::AtMost, ["or fewer|or less|or lower", "ou menos", "o menos", "以下|以内|及以下|或更少"]),
];
pub(super) const NONE: Phrases = ["no|zero|without", "sem|nenhum|nenhuma", "sin|cero|ningún|ninguna", "无|没有|零"];
/// Words between a number and its noun.
pub(super) const CLASSIFIERS: Phrases = ["", "", "", "个|条|项|处"];

/// In an expectation these mean tests that passed. In a command's output they may mean all that there are.
pub(super) const TESTS: Phrases =
    ["tests|test|unit tests|test cases|test count", "testes|teste", "pruebas|prueba", "测试|测试数|测试用例|用例"];
pub(super) const QUANTITIES: [(Quantity, Phrases); 6] = [
    (Quantity::Passed, TESTS),
    (
        Quantity::Passed,
        [
            "passed|pass|passes|passing|tests passed|test passed|tests pass|test passes|tests passing|passing tests|\
             passed tests",
            "passaram|passam|passando|aprovados|testes passam|testes passando|testes passaram|testes aprovados",
            "pasan|pasaron|pasadas|pasados|aprobadas|pruebas pasan|pruebas pasadas|tests pasan|pruebas aprobadas",
            "通过|测试通过|用例通过|通过数",
        ],
    ),
    (
        Quantity::Failed,
        [
            "failures|failure|failed|failing|fails|fail|test failures|failed tests|failing tests|tests failed|\
             test failed|tests failing|tests fail",
            "falhas|falha|falharam|falhou|testes falhando|testes falharam",
            "fallos|fallo|fallas|falla|fallidos|fallidas|pruebas fallidas",
            "失败|失败数|测试失败|失败用例",
        ],
    ),
    (
        Quantity::Skipped,
        [
            "skipped|skips|ignored|pending|skipped tests|tests skipped",
            "ignorados|pulados|testes ignorados|testes pulados",
            "omitidos|omitidas|pruebas omitidas",
            "跳过|跳过数",
        ],
    ),
    (Quantity::Errors, ["errors|error|type errors|lint errors", "erros|erro", "errores", "错误|错误数|报错"]),
    (Quantity::Warnings, ["warnings|warning", "avisos|aviso|alertas", "advertencias|advertencia", "警告|警告数"]),
];

/// Whatever a checker complains of, be it an error or a warning.
pub(super) const ISSUES: Phrases = ["issues|issue|problems|problem", "problemas|problema", "incidencias", "问题"];
pub(super) const FOUND: Phrases = ["found|reported|detected", "encontrados|encontrado", "encontradas", ""];
/// Between the numbers of `12 of 12`.
pub(super) const OUT_OF: Phrases = ["/|of|out of", "de", "", ""];

/// A sentence that starts so says what the check is for.
pub(super) const EXPLAINS: Phrases = [
    "this|these|that|it covers|they cover|covers|see|note",
    "isso|isto|este|esta|cobre|veja|nota",
    "esto|eso|cubre|véase",
    "这|此|覆盖了|参见",
];
/// With one of these, it asks for something as well.
pub(super) const OBLIGES: Phrases = [
    "must|should|shall|has to|have to|needs to|need to|expect|expected|prints|outputs|returns|except|unless|only",
    "deve|devem|precisa|imprime|retorna|exceto",
    "debe|deben|devuelve|excepto",
    "必须|应|需要|不得|除",
];

/// Spellings of one unit.
const UNITS: [Phrases; 5] = [
    ["ms|msec|millisecond|milliseconds", "milissegundos", "milisegundos", "毫秒"],
    ["s|sec|secs|second|seconds", "segundo|segundos", "", "秒"],
    ["min|mins|minute|minutes", "minuto|minutos", "", "分钟"],
    ["%|percent", "por cento", "por ciento", "％"],
    ["b|byte|bytes", "", "", "字节"],
];

/// Words that would change the meaning if they were taken for part of a name, as in `2k` or `3 more than before`.
pub(super) const RESERVED: Phrases = [
    "not|no|never|any|a|an|some|than|by|except|unless|if|when|before|after|without|base|faster|slower|about|roughly|\
     approximately|k|m|x|times|hundred|thousand|million|stderr",
    "não|que|qualquer|exceto|se|antes|depois|sem|cerca|vezes|mil|milhão|milhões",
    "ningún|cualquier|excepto|si|después|sin|veces|millón|millones",
    "不|非|除|比|任何|约|倍|百|千|万|亿|基线",
];

pub(super) const NO_NEW_FAILURES: Phrases = [
    "no new failures|no new failure|no new test failures|no new failing tests|no newly failing tests|0 new failures|\
     zero new failures|without new failures",
    "sem novas falhas|sem falhas novas|nenhuma falha nova|nenhuma nova falha|0 novas falhas|0 falhas novas",
    "sin nuevos fallos|sin fallos nuevos|sin nuevas fallas|sin fallas nuevas|ningún fallo nuevo|ningún nuevo fallo|\
     ninguna falla nueva|no hay fallos nuevos|no hay nuevos fallos|0 fallos nuevos|0 nuevos fallos",
    "无新增失败|无新失败|无新的失败|没有新增失败|没有新失败|没有新的失败|不新增失败|0 新增失败|0 个新增失败|0 个新失败",
];
pub(super) const FAILS_WITHOUT_THE_CHANGE: Phrases = [
    "fails without the change|fail without the change|fails without this change|fails without the fix|\
     fail without the fix|fails without this fix|fails before the change|fails before the fix",
    "falha sem a mudança|falham sem a mudança|falhar sem a mudança|falha sem a alteração|falha sem a correção|\
     falha antes da mudança|falha antes da correção",
    "falla sin el cambio|fallan sin el cambio|fallar sin el cambio|falla sin la corrección|falla sin el arreglo|\
     falla antes del cambio|falla antes de la corrección",
    "没有改动时失败|没有改动则失败|没有此改动时失败|没有此改动则失败|没有该改动时失败|无改动时失败|无此改动则失败|\
     没有修改时失败|没有更改时失败|没有此更改时失败|无此更改时失败|无此更改则失败|未修改时失败|\
     改动前失败|修改前失败|修复前失败",
];
/// Anywhere but in a phrase for none of them, these would be taken for the name of a number.
pub(super) const NEW_FAILURES: Phrases = [
    "new failures|new failure|new test failures|new failing|newly failing",
    "novas falhas|nova falha|falhas novas|falha nova",
    "nuevos fallos|fallos nuevos|fallo nuevo|nuevas fallas|fallas nuevas",
    "新失败|新的失败|新增失败",
];
/// After a word for failing, these say that it is the old code that should fail.
pub(super) const WITHOUT_THE_CHANGE: Phrases = [
    "without|before|on base|on the base|on main|on master|first|today|currently",
    "sem|antes|na base",
    "sin|en la base",
    "没有改动|没有此改动|无改动|没有修改|无此更改|没有更改|没有该|未修改|改动前|修改前|修复前|基线上",
];

pub(super) fn labels(quantity: &Quantity) -> Vec<String> {
    let Quantity::Named { unit: Some(unit), .. } = quantity else {
        let rows = QUANTITIES.iter().filter(|(known, _)| known == quantity);
        return rows.flat_map(|(_, phrases)| each(phrases)).map(str::to_owned).collect();
    };
    if let Some(spellings) = UNITS.iter().find(|spellings| each(spellings).any(|spelling| spelling == unit)) {
        return each(spellings).map(str::to_owned).collect();
    }
    let singular = unit.strip_suffix('s').filter(|singular| singular.len() > 2).unwrap_or(unit);
    vec![singular.to_owned(), format!("{singular}s")]
}
