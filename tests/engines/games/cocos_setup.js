// What cocos2d-html5 expects to find before its first script.
document.ccConfig = { renderMode: 1 };
var cc = {};
