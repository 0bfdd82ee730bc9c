-- An error ends LÖVE, which would otherwise show it and wait.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

function love.conf(t)
  t.modules.audio, t.modules.joystick = false, false
end
