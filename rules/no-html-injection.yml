id: no-html-injection
severity: warning
paths:
  - '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
keywords: [innerHTML, outerHTML, insertAdjacentHTML, document.write, __html]
why: Text that is joined into markup can carry a script, and a plain < in it breaks the page.
message: Text goes into HTML without being escaped
advice: Set it with textContent, or escape it first
ast:
  utils:
    # Names that stand for free text. Numbers, ids and ready-made markup are left alone.
    text:
      any: [{ kind: member_expression }, { kind: identifier }]
      regex: '(?i)^(query|search(term|text)?|(user|file)_?name)$|\.((user|file|display|full)?_?name|title|message|description|comment|email)$|(input|field|target)\.value$|location\.(hash|search|href)$'
    joined:
      any:
        - kind: template_string
          has: { kind: template_substitution, has: { matches: text } }
        - kind: binary_expression
          all:
            - has: { field: operator, regex: '^\+$' }
            - has: { any: [{ matches: text }, { matches: joined }] }
  rule:
    any:
      - matches: joined
      - { kind: member_expression, regex: '(location\.(hash|search|href)|target\.value|\.message)$' }
    inside:
      any:
        - any: [{ kind: assignment_expression }, { kind: augmented_assignment_expression }]
          has: { field: left, regex: '\.(inner|outer)HTML$' }
        - { kind: pair, has: { field: key, regex: '^__html$' } }
        - kind: arguments
          follows: { regex: '\.insertAdjacentHTML$|^document\.write(ln)?$' }
examples:
  bad:
    - row.innerHTML = `<b>${user.name}</b>`;
    - list.innerHTML += '<li>' + post.title + '</li>';
    - box.insertAdjacentHTML('beforeend', `<p>No results for ${query}</p>`);
    - box.innerHTML = error.message;
    - { path: a.jsx, code: 'const a = <p dangerouslySetInnerHTML={{ __html: `<i>${post.title}</i>` }} />;' }
  good:
    - row.innerHTML = `<b>${escapeHtml(user.name)}</b>`;
    - row.innerHTML = `<b>${items.length}</b>`;
    - row.innerHTML = '';
    - row.textContent = `Hello ${user.name}`;
