id: no-swallowed-error
severity: warning
paths:
  - '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
  - '!**/{script,scripts,tools,extra,bench,benchmarks,.github}/**'
keywords: [catch]
why: A write that fails without a trace looks like one that worked.
message: An empty catch hides the failure of a write
advice: Handle or report the error, or say in a comment why it does not matter
ast:
  rule:
    kind: catch_clause
    has: { field: body, regex: '^\{\s*\}$' }
    # Probing and cleaning up may fail in silence. Storing and sending may not.
    follows:
      kind: statement_block
      regex: '\bawait\s+[\w$.]*\b(save|insert|update|create|writeFile|post|put|patch|send|submit|upload|store|commit)([A-Z]\w*)?\('
examples:
  bad:
    - try { await orders.save(order); } catch {}
    - try { await api.post('/pay', cart); done(); } catch (error) {}
  good:
    - try { await orders.save(order); } catch (error) { report(error); }
    - try { await cache.save(page); } catch { /* The cache is optional. */ }
    - try { settings = JSON.parse(text); } catch {}
    - try { await navigator.clipboard.writeText(link); return; } catch {}
