const OWN_TRAFFIC_AND_PROMPTS = [
  '--disable-background-networking',
  '--disable-breakpad',
  '--disable-component-extensions-with-background-pages',
  '--disable-component-update',
  '--disable-default-apps',
  '--disable-extensions',
  '--disable-hang-monitor',
  '--disable-popup-blocking',
  '--disable-prompt-on-repost',
  '--disable-search-engine-choice-screen',
  '--disable-stack-profiler',
  '--disable-sync',
  '--disable-updater-scheduler',
  '--metrics-recording-only',
  '--mute-audio',
  '--no-default-browser-check',
  '--no-first-run',
  '--no-service-autorun',
  '--password-store=basic',
  '--use-mock-keychain',
];

const NO_THROTTLING = [
  '--allow-pre-commit-input',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-ipc-flooding-protection',
  '--disable-renderer-backgrounding',
];

/** The same pixels for the same content, whatever was drawn before and however it was scrolled. */
const SAME_PIXELS = [
  '--disable-checker-imaging',
  '--disable-field-trial-config',
  '--disable-gpu',
  '--disable-lcd-text',
  '--disable-partial-raster',
  '--enable-unsafe-swiftshader',
  '--force-color-profile=srgb',
  '--autoplay-policy=user-gesture-required',
  // A mouse, and still GIFs and SVG animations.
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4,imageAnimationPolicy=2',
];

const FEATURES_ON = [
  'CDPScreenshotNewSurface',
  'SkipListAccountsWithoutGaiaCookies',
  // A frame is used for page after page, which spares an eighth of a load.
  'RenderDocument:level/crashed-frame',
];

const FEATURES_OFF = [
  // These would change a request, or hide it from interception.
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'ThirdPartyStoragePartitioning',
  // These would call home.
  'AimEnabled',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
  // A screenshot would show the page before.
  'PaintHolding',
  // These would crash it on closing, or make it run out of ports.
  'DestroyProfileOnBrowserClose',
  'TcpPortRandomizationWin',
];

/** Scrollbars are not hidden: without one, `width: 100vw` would not overflow as on a desktop. */
export const FLAGS = [
  '--headless',
  '--no-startup-window',
  '--remote-debugging-pipe',
  '--disable-back-forward-cache',
  // A container's /dev/shm is too small.
  '--disable-dev-shm-usage',
  // Frames of other origins then share the page's process, and so its interception of requests.
  '--disable-site-isolation-trials',
  // On Windows and in Edge it would start itself again, without the pipe.
  '--do-not-de-elevate',
  '--edge-skip-compat-layer-relaunch',
  ...OWN_TRAFFIC_AND_PROMPTS,
  ...NO_THROTTLING,
  ...SAME_PIXELS,
  `--enable-features=${FEATURES_ON.join()}`,
  `--disable-features=${FEATURES_OFF.join()}`,
];
