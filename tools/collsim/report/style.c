#include "report/style.h"

#include "report/plot.h"

static const char themes[] =
    ":root{color-scheme:light dark;--paper:" PAPER ";--ink:" INK ";--quiet:#57606a;--faint:" FAINT ";--rule:" RULE
    ";--panel:#f5f7f9;--note:#eef6fb;--link:#00629a;--bad:#fbe3d5;--good:#dcf2e8}\n"
    "@media(prefers-color-scheme:dark){:root{--paper:#14171b;--ink:#e6e9ed;--quiet:#a6aeb8;--rule:#30363d;"
    "--panel:#1e2329;--note:#172836;--link:#6cb8ea;--bad:#4f2a17;--good:#17402f}}\n";

static const char text[] =
    "body{font:16px/1.5 system-ui,sans-serif;color:var(--ink);background:var(--paper);max-width:1140px;margin:0 auto;"
    "padding:20px 20px 64px;overflow-wrap:break-word}\n"
    "h1{font-size:28px;line-height:1.25;margin:0}\n"
    "h2{font-size:21px;line-height:1.3;margin:44px 0 10px;padding-bottom:6px;border-bottom:1px solid var(--rule)}\n"
    "h3,summary{font-size:17px;font-weight:600;margin:18px 0 6px}\n"
    "summary{cursor:pointer}\n"
    "a{color:var(--link)}\n"
    "p,li{max-width:56em;overflow-wrap:anywhere}\n"
    "ul{padding-left:20px}\n"
    ".advice{font-size:18px;max-width:none;background:var(--note);border-left:4px solid #0072b2;padding:12px 16px}\n"
    ".aside,.caption,figcaption,small,.terms{color:var(--quiet);font-size:14px}\n"
    "small{display:block;font-size:13px;font-weight:400}\n"
    "h1+.aside{margin:2px 0}\n"
    ".terms{border-left:2px solid var(--rule);padding-left:12px;max-width:64em}\n"
    ".terms dt{float:left;margin-right:.5em;font-weight:600;color:var(--ink)}\n"
    ".terms dd{margin:0 0 3px}\n"
    "code,pre{font-family:ui-monospace,Menlo,Consolas,monospace;font-size:13px;overflow-wrap:anywhere}\n"
    "h2 code,.advice code{font-size:.85em}\n"
    "pre{background:var(--panel);padding:12px 14px;overflow-x:auto}\n";

static const char tables[] =
    ".caption{margin:14px 0 4px;max-width:none}\n"
    /* A shadow on the right says that there is more. The first layer scrolls in to cover it. */
    ".scroll{overflow-x:auto;margin-bottom:10px;background:linear-gradient(var(--paper),var(--paper)) right/14px 100% "
    "no-repeat local,linear-gradient(to left,var(--faint),transparent) right/10px 100% no-repeat scroll}\n"
    "table{border-collapse:separate;border-spacing:0;font-size:14px;min-width:min(100%,640px)}\n"
    "th,td{text-align:left;vertical-align:top;padding:5px 10px;border-bottom:1px solid var(--rule)}\n"
    "thead th{color:var(--quiet);border-color:var(--faint);vertical-align:bottom}\n"
    "tr>:first-child{position:sticky;left:0;background:var(--paper)}\n"
    "td code{display:inline-block;min-width:15ch}\n"
    ".n{text-align:right;font-variant-numeric:tabular-nums}\n"
    "td.n,.short{white-space:nowrap}\n"
    ".bad{background:var(--bad)}\n"
    ".good{background:var(--good)}\n"
    ".answers table{width:100%}\n"
    ".answers td small{font-size:14px}\n";

static const char figures[] =
    "figure{margin:16px 0}\n"
    "svg{width:100%;height:auto;display:block}\n"
    ".narrow-only{display:none;max-width:460px}\n"
    ".pair{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(100%,340px),1fr));gap:0 20px}\n"
    ".pair figure{max-width:560px}\n"
    ".phases{display:grid;grid-template-columns:repeat(auto-fill,minmax(140px,1fr));gap:4px 14px}\n"
    ".phases figure{margin:6px 0}\n"
    ".phases svg{max-width:130px}\n"
    ".phases figcaption{font-size:13px;line-height:1.35}\n"
    ".phases b{color:var(--ink)}\n"
    "@media(max-width:1000px){.wide-only{display:none}.narrow-only{display:block}}\n";

/* An answer takes two lines: its figures, and below them its words. */
static const char phone[] =
    "@media(max-width:600px){body{padding:14px 14px 48px}h1{font-size:22px}h2{font-size:19px}\n"
    ".advice{font-size:16px;padding:10px 12px}th,td{padding:5px 7px}\n"
    ".answers table,.answers thead,.answers tbody{display:block}\n"
    ".answers tr{display:grid;grid-auto-flow:column;grid-auto-columns:1fr;border-bottom:1px solid var(--rule)}\n"
    ".answers th,.answers td{border:0;padding:4px 0;grid-row:1}\n"
    ".answers td:nth-child(2){grid-row:2;grid-column:1/span 3;padding-top:0}\n"
    ".answers thead th:nth-child(2){display:none}}\n";

void append_style(GString *html)
{
    g_string_append_printf(html, "<style>\n%s%s%s%s%s</style>\n", themes, text, tables, figures, phone);
}
