//! Portuguese, Spanish and Chinese, also mixed with English.

use proofboard_domain::lint::{Coverage::*, lint};

use crate::{LONG_RUN, classes, codes, criteria};

#[test]
fn the_long_run_form_has_its_classes_as_bold_lines() {
    let report = lint(LONG_RUN);

    assert_eq!(
        criteria(LONG_RUN),
        [
            "python3 -m pytest -q tests/test_busca.py → **12 passed**, 0 failed",
            "python3 -m pytest -q → 0 falhas",
            "manual: a página inicial continua igual",
            "bash limites.sh → `LIMITES OK`",
            "manual: `python3 abrir.py` → a busca acha \"ação\"",
        ]
    );
    assert_eq!((classes(&report), report.level, report.ready), ([Checked; 3], 4, true));
    assert_eq!(codes(LONG_RUN), ["missing-out-of-scope", "unguarded-path"]);
}

#[test]
fn a_spanish_spec_is_ready() {
    let text = "# Búsqueda\n## Objetivo\nLa búsqueda ignora los acentos.\n## Criterios de aceptación\n\
        1. funcionalidad `pytest tests/test_busqueda.py` → 0 fallos\n\
        2. Las pruebas existentes siguen pasando: `pytest`\n\
        3. límite `git diff --stat tests/` → vacío\n## Fuera de alcance\n- El blog.\n\
        ## Condiciones de parada\n- Detente tras 3 intentos.";

    assert_eq!((lint(text).level, codes(text)), (3, vec![]));
}

#[test]
fn a_chinese_spec_is_ready() {
    let text = "# 搜索\n## 一、目标\n搜索忽略大小写。\n## 二、验收标准\n1、功能：`pytest tests/test_search.py` 通过。\n\
        2、现有测试仍然通过：`pytest`\n3、【限制】`git diff --stat tests/` → 无输出\n## 非目标\n- 博客\n## 停止条件\n- 3 轮无进展则停止";

    assert_eq!(criteria(text), ["pytest tests/test_search.py → 通过", "pytest", "git diff --stat tests/ → 无输出"]);
    assert_eq!((lint(text).level, codes(text)), (3, vec![]));
}

#[test]
fn prose_states_a_class_in_each_language() {
    for (regression, limit) in [
        ("Existing tests still pass", "Never modify the lock file"),
        ("Os testes continuam passando", "Sem novas dependências"),
        ("No romper la API", "No se modifica el esquema"),
        ("现有功能不受影响", "不要修改测试文件"),
    ] {
        let report = lint(&format!("## Requirements\n- {regression}\n- {limit}"));

        assert_eq!(classes(&report), [Missing, Stated, Stated], "{regression}");
    }
}

#[test]
fn an_unfilled_long_run_form_has_every_section_and_no_criterion_that_counts() {
    let report = lint(
        "# Goal — <nome>\n## Resultado\n<uma frase>\n## Critérios de pronto\n**Função** — o novo\n\
         - [ ] <comando> → <saída>\n\n\
         **Regressão** — não quebra nada\n- [ ] `<comando>` → passa\n\n**Limite**\n\
         - [ ] <como `git diff tests/` → vazio>",
    );

    assert_eq!((classes(&report), report.level), ([Missing; 3], 0));
    assert_eq!(report.diagnostics[0].code, "missing-outcome");
}
